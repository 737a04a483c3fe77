signs:
- cryptsetup|luks|luks1|luks2|dm-crypt|dm_crypt
- no key available with this passphrase
entries:
- pattern: no key available with this passphrase
  cause: ProviderUnauthorized
  confidence: Possible
  source: mbroz/cryptsetup src/utils_password.c
  example: 'rpc error: code = Internal desc = cryptsetup luksOpen failed: No key available with this passphrase.'
  fix: >-
    Put back in the Secret or KMS the passphrase that the volume was first encrypted with; a clone or restore needs that
    of its source. Check for a trailing newline in the Secret's value.
- pattern: is not a valid LUKS device
  cause: FormatFailed
  source: mbroz/cryptsetup lib/setup.c
  example: 'rpc error: code = Internal desc = Device /dev/sdb is not a valid LUKS device.'
  fix: >-
    Check with lsblk -f whether the volume, or the snapshot that it came from, was made without encryption. If so, use
    it through a PV or class without encryption and copy the data to a new encrypted volume.
- pattern:
  - cannot use device * which is in use
  - cannot format device * in use
  - device * is still in use
  - cryptsetup|luks .. device * already exists
  stages: [Attach, Mount]
  cause: DeviceBusy
  source: mbroz/cryptsetup lib/utils_device.c, lib/setup.c
  example: >-
    rpc error: code = Internal desc = cryptsetup: Cannot use device /dev/sdb which is in use (already mapped or
    mounted).
  fix: Check with lsblk on the node for a crypt mapping left from an earlier mount.
- pattern: device * is still in use
  stages: [Release]
  cause: UnmountStuck
  source: mbroz/cryptsetup lib/setup.c
  example: 'rpc error: code = Internal desc = cryptsetup luksClose: Device pvc-1 is still in use.'
- pattern: device * does not exist or access denied
  cause: DeviceNotFound
  source: mbroz/cryptsetup lib/utils_device.c
  example: 'rpc error: code = Internal desc = cryptsetup: Device /dev/sdb does not exist or access denied.'
- pattern:
  - cannot initialize device-mapper
  - failed to setup dm-crypt key mapping
  cause: MountHelperMissing
  source: mbroz/cryptsetup lib/libdevmapper.c, lib/luks1/keyencryption.c
  example: >-
    rpc error: code = Internal desc = cryptsetup: Cannot initialize device-mapper. Is dm_mod kernel module loaded?
  fix: >-
    Load dm_mod and dm_crypt on the node and list them in /etc/modules-load.d. Check that the kernel has the cipher that
    the class asks for.
- pattern: cryptsetup executable_file_not_found|command_not_found|not_found|no_such_file
  cause: MountHelperMissing
  source: from memory of reports, not checked against source
  example: 'rpc error: code = Internal desc = nsenter: failed to execute cryptsetup: No such file or directory'
  fix: Install the cryptsetup package on every node, and load the dm_crypt module.
- pattern: not enough available memory to open a keyslot
  cause: DriverMisconfigured
  confidence: Possible
  source: mbroz/cryptsetup lib/luks2/luks2_keyslot.c
  example: 'rpc error: code = Internal desc = cryptsetup: Not enough available memory to open a keyslot.'
  fix: Raise the node plugin's memory limit. Opening a LUKS2 volume can take 1 GiB.
- pattern: device * is too small
  cause: FormatFailed
  tier: general
  source: mbroz/cryptsetup lib/setup.c
  example: 'rpc error: code = Internal desc = cryptsetup luksFormat: Device /dev/sdb is too small.'
  fix: Ask for a larger volume. The LUKS2 header alone takes 16 MiB.
- pattern: luksFormat .. failed|error|exit_status
  cause: FormatFailed
  tier: loose
  source: from memory of reports, not checked against source
  example: 'rpc error: code = Internal desc = cryptsetup luksFormat /dev/sdb: exit status 1'
- pattern: luksOpen|luksResize
  code: exit 2
  cause: ProviderUnauthorized
  tier: general
  confidence: Possible
  source: mbroz/cryptsetup man/cryptsetup.8.adoc
  example: >-
    rpc error: code = Internal desc = cryptsetup luksOpen failed: exit status 2
  fix: >-
    Exit status 2 of cryptsetup usually means a wrong passphrase. Check that the Secret or KMS holds the one that the
    volume was first encrypted with.
- pattern:
  - unsupported LUKS version
  - locking aborted the locking path
  cause: DriverMisconfigured
  confidence: Possible
  source: mbroz/cryptsetup lib/setup.c, lib/utils_device_locking.c
  example: >-
    rpc error: code = Internal desc = cryptsetup: Unsupported LUKS version 2.
  fix: LUKS2 needs cryptsetup 2.0 or later and a /run/cryptsetup directory. Check both where the driver runs it.

signs:
- mount.cifs|SmbGlobalMapping|New-SmbGlobalMapping|NT_STATUS
- t cifs|smb3
- mount smb|cifs share
- output mount error 2|13|22|112|113|115
- smb mapping failed
- cifs filesystem not supported
- mount error could not resolve address
- unable to find suitable address
fixes:
  ShareUnreachable:
    fix: >-
      From the node, check that the server's name resolves and that it answers on TCP 445, which many firewalls and
      internet providers block.
  ShareAccessDenied:
    fix: >-
      Check the username, password and domain in the Secret, with no trailing newline, and that the account may use this
      share. dmesg on the node shows the server's status; some servers need sec=ntlmssp or vers=3.0 in mountOptions.
  DiskNotFound:
    fix: >-
      Check that the share, and any subdirectory in the PV's source, exists under that name. A DFS path needs keyutils
      on the node, or the real server's name in its place.
  MountHelperMissing:
    fix: Install cifs-utils on every node, and check that modprobe cifs works there.
entries:
- pattern: mount error 1|13
  cause: ShareAccessDenied
  source: piastry/cifs-utils mount.cifs.c
  example: >-
    rpc error: code = Internal desc = mount failed: exit status 32 Output: mount error(13): Permission denied Refer to
    the mount.cifs(8) manual page (e.g. man mount.cifs)
- pattern: mount error 126|127|128|129
  cause: ShareAccessDenied
  source: piastry/cifs-utils mount.cifs.c
  example: >-
    rpc error: code = Internal desc = mount failed: exit status 32 Output: mount error(126): Required key not available
    Refer to the mount.cifs(8) manual page (e.g. man mount.cifs)
  fix: >-
    With sec=krb5, check that the node has a valid Kerberos ticket for the user in cruid, and keyutils for cifs.upcall.
    With a password, check that it has not expired and that the account is enabled.
- pattern:
  - mount error 2|6
  - retrying with upper case share name
  cause: DiskNotFound
  source: piastry/cifs-utils mount.cifs.c
  example: >-
    rpc error: code = Internal desc = mount failed: exit status 32 Output: mount error(2): No such file or directory
    Refer to the mount.cifs(8) manual page (e.g. man mount.cifs)
- pattern: [mount error 11|101|110|111|113|115, unable to find suitable address, mount error 99|103|107]
  cause: ShareUnreachable
  source: piastry/cifs-utils mount.cifs.c
  example:
  - 'rpc error: code = Internal desc = mount failed: exit status 32 Output: mount error(115): Operation now in progress Refer to the mount.cifs(8) manual page (e.g. man mount.cifs)'
  - 'rpc error: code = Internal desc = mount failed: exit status 32 Output: mount error(113): could not connect to 192.0.2.1 Unable to find suitable address.'
- pattern: [server abruptly closed the connection, mount error 104|112]
  unless: [mount error 22|95]
  cause: ShareUnreachable
  confidence: Possible
  source: piastry/cifs-utils mount.cifs.c
  example: >-
    rpc error: code = Internal desc = mount failed: exit status 32 Output: mount error(112): Host is down Refer to the
    mount.cifs(8) manual page (e.g. man mount.cifs)
  fix: >-
    A server that refuses the SMB version looks like this too: set vers=3.0, or another that it speaks, in mountOptions.
    Otherwise check that it answers on TCP 445 from the node.
- pattern: could not resolve address for
  cause: ShareUnreachable
  source: piastry/cifs-utils mount.cifs.c
  example: >-
    rpc error: code = Internal desc = mount failed: exit status 32 Output: mount error: could not resolve address for
    smb.example: Unknown error
  fix: >-
    Check the server's name in the PV, and that it resolves on the node; a private endpoint needs its private DNS zone.
    A Service name resolves only if the node plugin has dnsPolicy: ClusterFirstWithHostNet.
- pattern: mount error 95
  cause: InvalidVolumeConfig
  source: piastry/cifs-utils mount.cifs.c
  example: >-
    rpc error: code = Internal desc = mount failed: exit status 32 Output: mount error(95): Operation not supported
    Refer to the mount.cifs(8) manual page (e.g. man mount.cifs)
  fix: >-
    Set vers in the PV's mountOptions to an SMB version that the server speaks, such as 3.0 or 2.1. If the server
    demands encryption, it must be 3.0 or later.
- pattern:
  - mount error 22
  - bad UNC
  - UNC name too short|long
  - username specified with no parameter
  - bad option uid|gid|cruid
  - mounting cifs URL not implemented
  - requires a numerical argument
  - opening credential file
  cause: InvalidVolumeConfig
  source: piastry/cifs-utils mount.cifs.c
  example: >-
    rpc error: code = Internal desc = mount failed: exit status 32 Output: mount error(22): Invalid argument Refer to
    the mount.cifs(8) manual page (e.g. man mount.cifs)
  fix: >-
    Check that the source has the form //server/share and that the Secret has a username. dmesg on the node names a
    refused entry of mountOptions; a comma in a password can look like one.
- pattern:
  - cifs|smb3 filesystem not supported by the system
  - mount error 19
  cause: MountHelperMissing
  source: piastry/cifs-utils mount.cifs.c
  example: >-
    rpc error: code = Internal desc = mount failed: exit status 32 Output: mount error: cifs filesystem not supported by
    the system mount error(19): No such device
  fix: >-
    Run modprobe cifs on the node. If the module is missing, install the kernel's extra modules (linux-modules-extra on
    Ubuntu) or use a node image that has it.
- pattern: mount error 16
  cause: DeviceBusy
  source: piastry/cifs-utils mount.cifs.c
  example: >-
    rpc error: code = Internal desc = mount failed: exit status 32 Output: mount error(16): Device or resource busy
    Refer to the mount.cifs(8) manual page (e.g. man mount.cifs)
  fix: Check with findmnt on the node whether the share is still mounted at that path from an earlier attempt.
- pattern: mount error 79
  cause: MountHelperMissing
  source: piastry/cifs-utils mount.cifs.c
  example: >-
    rpc error: code = Internal desc = mount failed: exit status 32 Output: mount error(79): Can not access a needed
    shared library Refer to the mount.cifs(8) manual page
  fix: >-
    The kernel may lack a module, usually nls_utf8 for iocharset=utf8. Install the kernel's extra modules on the node,
    or take iocharset out of mountOptions.
- pattern: logon session does not exist
  cause: ShareAccessDenied
  source: kubernetes-csi/csi-driver-smb known-issues.md
  example: >-
    rpc error: code = Internal desc = NewSmbGlobalMapping failed. output: "New-SmbGlobalMapping : A specified logon
    session does not exist. It may already have been terminated."
  fix: >-
    Windows needs a domain in the account's name. Write the Secret's username as DOMAIN\user; a made-up domain will do
    for a local account.
- pattern: multiple connections to a server or shared resource
  cause: ShareAccessDenied
  source: kubernetes-csi/csi-driver-smb known-issues.md
  example: >-
    rpc error: code = Internal desc = NewSmbGlobalMapping failed. output: "New-SmbGlobalMapping : Multiple connections
    to a server or shared resource by the same user, using more than one user name, are not allowed."
  fix: >-
    Windows allows one account for each server. Use the same Secret and the root share for all its volumes, with subPath
    for folders. Get-SmbGlobalMapping on the node shows the mapping that is in the way.
- pattern: network path was not found
  cause: ShareUnreachable
  source: kubernetes-csi/csi-driver-smb deploy/example/windows/README.md
  example: >-
    rpc error: code = Internal desc = NewSmbGlobalMapping failed. output: "New-SmbGlobalMapping : The network path was
    not found."
  fix: >-
    Check that the Windows host itself resolves the server's name, which it seldom does for a Service name, and reaches
    it on TCP 445.
- pattern:
  - NT_STATUS_LOGON_FAILURE|NT_STATUS_ACCESS_DENIED
  - password is not correct
  - user name or password is incorrect
  - SmbGlobalMapping|New-SmbGlobalMapping .. access is denied
  - account .. locked_out|currently_disabled
  - system error 5|86|1219|1326
  - password of this account has expired
  - not been granted the requested logon type
  - sign you in with this credential
  cause: ShareAccessDenied
  source: from memory of reports, not checked against source
  example: >-
    rpc error: code = Internal desc = NewSmbGlobalMapping failed. output: "New-SmbGlobalMapping : The specified network
    password is not correct."
- pattern: [NT_STATUS_BAD_NETWORK_NAME, network name cannot be found, system error 67]
  cause: DiskNotFound
  source: from memory of reports, not checked against source
  example: >-
    rpc error: code = Internal desc = NewSmbGlobalMapping failed. output: "New-SmbGlobalMapping : The network name
    cannot be found."
- pattern: mount error 20|66
  cause: DiskNotFound
  confidence: Possible
  source: piastry/cifs-utils mount.cifs.c
  example: >-
    rpc error: code = Internal desc = volume(v1) mount failed with mount failed: exit status 32 Mounting arguments: -t
    cifs Output: mount error(66): Object is remote
- pattern: mount error 80
  cause: MountHelperMissing
  confidence: Possible
  source: piastry/cifs-utils mount.cifs.c
  example: >-
    rpc error: code = Internal desc = volume(v1) mount failed with mount failed: exit status 32 Mounting arguments: -t
    cifs Output: mount error(80): Accessing a corrupted shared library
  fix: >-
    Look in dmesg on the node for a cipher that CIFS could not load, such as md4 or hmac(md5). A kernel in FIPS mode
    refuses those that NTLM needs.
- pattern: Unable to apply new capability set
  cause: DriverMisconfigured
  source: piastry/cifs-utils mount.cifs.c
  example: >-
    rpc error: code = Internal desc = volume(v1) mount failed with mount failed: exit status 32 Mounting arguments: -t
    cifs Output: Unable to apply new capability set.
  fix: Run the container that calls mount.cifs privileged, or with the SYS_ADMIN and DAC_READ_SEARCH capabilities.
- pattern:
  - network name is no longer available
  - network location cannot be reached
  - semaphore timeout period has expired
  - remote computer refused the network connection
  - system error 53|64
  cause: ShareUnreachable
  source: from memory of reports, not checked against source
  example: >-
    rpc error: code = Internal desc = volume(v1) mount failed with smb mapping failed with error: rpc error: code =
    Unknown desc = NewSmbGlobalMapping failed. output: "New-SmbGlobalMapping : The specified network name is no longer
    available."
- pattern: unexpected network error occurred
  cause: ShareUnreachable
  tier: loose
  source: from memory of reports, not checked against source
  example: >-
    rpc error: code = Internal desc = volume(v1) mount failed with smb mapping failed with error: rpc error: code =
    Unknown desc = NewSmbGlobalMapping failed. output: "New-SmbGlobalMapping : An unexpected network error occurred."
- pattern: not recognized as the name of a cmdlet
  cause: MountHelperMissing
  source: from memory of reports, not checked against source
  example: >-
    rpc error: code = Internal desc = volume(v1) mount failed with smb mapping failed with error: rpc error: code =
    Unknown desc = NewSmbGlobalMapping failed. output: "New-SmbGlobalMapping : The term 'New-SmbGlobalMapping' is not
    recognized as the name of a cmdlet, function, script file, or operable program."
  fix: New-SmbGlobalMapping needs Windows Server 1709 or later.
- pattern: [local device name has a remembered connection, local device name is already in use]
  cause: DeviceBusy
  confidence: Possible
  source: from memory of reports, not checked against source
  example: >-
    rpc error: code = Internal desc = volume(v1) mount failed with smb mapping failed with error: rpc error: code =
    Unknown desc = NewSmbGlobalMapping failed. output: "New-SmbGlobalMapping : The local device name has a remembered
    connection to another network resource."
  fix: Get-SmbGlobalMapping on the node shows the mapping that is in the way.

# Words that a pattern can name together, as <absent>. An underscore joins the words of one choice.
absent: >-
  not_found notfound does_not_exist do_not_exist not_exist not_exists could_not_be_found cannot_be_found
  can_not_be_found can't_be_found no_longer_exists doesnt_exist not_existed nonexistent non-existent no_found
cannot: >-
  cannot can_not can't could_not couldn't unable_to failed_to fail_to did_not didn't not_able_to cant couldnt
disk: >-
  volume volumes vol disk disks share fileshare lun zvol dataset subvolume image bucket filesystem file_system export
  access_point vmdk fcd flexvol qtree volumeid fileset mount_target @disk
machine: >-
  instance instances vm vms virtual_machine virtualmachine server droplet linode host machine vmss instanceid @machine
no-file: >-
  no_such_file no_such_device does_not_exist not_found cannot_find_the_path
timeout: >-
  timed_out timeout time_out timedout deadline_exceeded
no-route: >-
  connection_refused no_route_to_host network_is_unreachable host_is_down host_is_unreachable i/o_timeout
  connection_timed_out connection_reset no_such_host server_misbehaving name_or_service_not_known
  failure_in_name_resolution name_does_not_resolve network_unreachable host_unreachable could_not_resolve_host
  ECONNREFUSED EHOSTUNREACH ENETUNREACH ETIMEDOUT ECONNRESET ENOTFOUND EAI_AGAIN
denied: >-
  permission_denied access_denied access_is_denied not_permitted
exceeded: >-
  exceeded reached exhausted exceeds hit
invalid: >-
  invalid unsupported unknown unrecognized illegal incorrect bad malformed
unsupported: >-
  not_supported unsupported not_allowed not_valid invalid
http: >-
  code status error http response got statuscode returned httpcode
place: >-
  zone zones region regions location locations datacenter availability_zone availability_domain az
claim: >-
  persistentvolumeclaim persistentvolumeclaims PersistentVolumeClaim pvc
mkfs: >-
  mkfs mke2fs mkfs.ext2 mkfs.ext3 mkfs.ext4 mkfs.xfs mkfs.btrfs
helper: >-
  mount.nfs mount.nfs4 mount.cifs mount.efs mount.ceph mount.glusterfs mount.lustre mount.fuse iscsiadm multipath
  multipathd cryptsetup fusermount fusermount3 blobfuse blobfuse2 rbd-nbd ceph-fuse stunnel stunnel5 modprobe udevadm
  blkid xfs_growfs resize2fs zfs lvcreate nvme-cli mount.aznfs mount.beegfs mount.gpfs s3fs rclone

package acceptance

import (
	"os/signal"
	"syscall"

	"golang.org/x/sys/unix"
)

const canFillDisk = true

// surviveFullDisks has processes started from now on get an error from a write past their limit, and not a fatal signal.
func surviveFullDisks() { signal.Ignore(syscall.SIGXFSZ) }

// setDiskFull limits the size of a process's files to nothing, or lifts the limit.
func setDiskFull(pid int, isFull bool) error {
	var limit unix.Rlimit
	if err := unix.Getrlimit(unix.RLIMIT_FSIZE, &limit); err != nil {
		return err
	}
	if isFull {
		limit.Cur = 0
	}
	return unix.Prlimit(pid, unix.RLIMIT_FSIZE, &limit, nil)
}

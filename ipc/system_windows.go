package ipc

import (
	"errors"
	"os"
	"time"

	"golang.org/x/sys/windows"
)

func nap(duration time.Duration) { time.Sleep(duration) }

func rename(from, to string) error {
	return retryWhileOpen(func() error { return os.Rename(from, to) })
}

func remove(path string) error {
	return retryWhileOpen(func() error { return os.Remove(path) })
}

// retryWhileOpen outlasts the Editor or a virus scanner reading the file, which blocks renames and deletes.
func retryWhileOpen(change func() error) error {
	for delay := time.Millisecond; ; delay *= 2 {
		err := change()
		refused := errors.Is(err, windows.ERROR_SHARING_VIOLATION) || errors.Is(err, windows.ERROR_ACCESS_DENIED)
		if !refused || delay > 128*time.Millisecond {
			return err
		}
		time.Sleep(delay)
	}
}

func isDiskFull(err error) bool {
	return errors.Is(err, windows.ERROR_DISK_FULL) || errors.Is(err, windows.ERROR_HANDLE_DISK_FULL)
}

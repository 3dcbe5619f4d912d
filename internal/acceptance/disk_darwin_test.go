package acceptance

import "errors"

const canFillDisk = false

func surviveFullDisks() {}

func setDiskFull(int, bool) error { return errors.ErrUnsupported }

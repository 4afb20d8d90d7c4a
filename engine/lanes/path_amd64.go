package lanes

import "golang.org/x/sys/cpu"

func vectorPaths() []*path {
	var found []*path
	if cpu.X86.HasAVX2 && cpu.X86.HasFMA {
		if cpu.X86.HasAVX512F && cpu.X86.HasAVX512DQ {
			found = append(found, &pathAVX512)
		}
		found = append(found, &pathAVX2)
	}
	return found
}

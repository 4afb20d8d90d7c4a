package dataset

import (
	"bytes"
	"errors"
	"fmt"
	"regexp"

	"adaptlab/engine/param"
)

// Reading a file takes about this many bytes of memory for each of its own, unless it is compressed.
const memoryPerByte = 8

// otherFormats are the files that people try and the lab cannot read. The first mark that matches gives the reason.
var otherFormats = []struct {
	mark   *regexp.Regexp
	reason string
}{
	{regexp.MustCompile(`^%PDF-`), "this is a PDF document, and not a recording. Use the file that its numbers came from"},
	{regexp.MustCompile(`(?s)^PK\x03\x04.{26}[^\x00]*\.npy`), "this is an .npz archive. Save the signals with numpy.save or scipy.io.savemat"},
	{regexp.MustCompile(`^PK\x03\x04`), "this is a workbook or a ZIP archive. Save a workbook as CSV, and unpack an archive"},
	{regexp.MustCompile(`^(MATLAB 7\.3|MATLAB .{0,120}HDF5|.HDF\r)`), "this file is in HDF5, as MAT-files of version 7.3 are. Save it again with save('name.mat', '-v7')"},
	{regexp.MustCompile(`(?s)^RIFF.{0,8}WAVE`), "this WAV file was damaged by being saved as text, as > does in PowerShell. Write it with --output"},
	{regexp.MustCompile(`(?s)^(fLaC|OggS|ID3[\x02-\x04]|FORM....AIF|....ftyp)`), "this sound is not a WAV file. Save it as WAV, or open it on the lab's page"},
	{regexp.MustCompile(`\x00`), "this is not a table in text, nor a WAV, MAT or .npy file. Save numbers as CSV, and sound as WAV"},
}

// Read reads a table of numbers, or a WAV, MAT or .npy file. Decimal is "point" or "comma" to settle how
// a table's commas are read, or "" to let the numbers show it.
func Read(file []byte, decimal string) (*Recording, error) {
	switch {
	case decimal != "" && decimal != "point" && decimal != "comma":
		return nil, fmt.Errorf("the decimal mark %s is unknown; allowed: point, comma", param.Quote(decimal))
	case isWAV(file):
		return readWAV(file)
	case matByteOrder(file) != nil:
		return readMAT(file)
	case bytes.HasPrefix(file, []byte(npyMark)):
		return readNPY(file)
	}
	text, err := ReadText(bytes.NewReader(file))
	if err != nil {
		return nil, err
	}
	for _, format := range otherFormats {
		if format.mark.Match(text) {
			return nil, errors.New(format.reason)
		}
	}
	// The variables would be joined into one signal.
	if bytes.HasPrefix(text, []byte("# Created by Octave")) && bytes.Count(text, []byte("\n# name: ")) > 1 {
		return nil, errors.New("this file has several variables in Octave's text format. Save it again with save('name.mat', '-v7')")
	}
	return readTable(string(text), decimal)
}

// memoryToRead returns the bytes that Read may take for a file.
func memoryToRead(file []byte) int {
	switch {
	case isWAV(file):
		return wavMemory(file)
	case matByteOrder(file) != nil:
		return matMemory(file)
	}
	return memoryPerByte * len(file)
}

// workToRead returns the time that Read takes, as a number of multiplications.
func workToRead(file []byte) float64 {
	const perSoundByte, perOtherByte = 50, 400
	if isWAV(file) {
		return perSoundByte * float64(len(file))
	}
	return perOtherByte * float64(len(file))
}

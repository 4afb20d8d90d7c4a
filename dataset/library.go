package dataset

import (
	"cmp"
	"embed"
	"encoding/base64"
	"fmt"
	"maps"
	"slices"
	"strings"
	"sync"

	"adaptlab/engine"
	"adaptlab/engine/param"
)

//go:embed clips/*.csv clips/*.wav
var clipFiles embed.FS

type shippedClip struct {
	credit string
	read   func() *Recording
}

func ship(file string, rate float64, credit string) shippedClip {
	return shippedClip{credit, sync.OnceValue(func() *Recording {
		data, err := clipFiles.ReadFile("clips/" + file)
		var r *Recording
		if err == nil {
			r, err = Read(data, "")
		}
		if err != nil {
			panic(fmt.Sprintf("dataset: %s: %v", file, err))
		}
		r.Rate = rate
		return r
	})}
}

// Credits gives the sources and licences of the recordings that come with the lab.
//
//go:embed clips/README.md
var Credits []byte

// shipped are the recordings that come with the lab. Saved experiments depend on their samples.
var shipped = map[string]shippedClip{
	"ecg":      ship("ecg.csv", 360, "The ECG is from record 208 of the MIT-BIH Arrhythmia Database (Moody and Mark; PhysioNet), in millivolts."),
	"speech":   ship("speech.wav", 16000, "The speech is a LibriVox reading, from the test data of CMU PocketSphinx."),
	"sunspots": ship("sunspots.csv", 0, "The yearly sunspot numbers, 1700 to 2008, are from the National Geophysical Data Center."),
	"room":     ship("room.wav", 16000, "The room's response is simulated."),
}

// Library returns a source of clips for one experiment. It looks among the recordings that the
// experiment carries, then the lab's own, then asks held, which may be nil or return nil.
func Library(held func(id string) *Recording) engine.Library {
	var carriedOnce sync.Map // id → func() (*Recording, error)
	return func(clip param.Clip, carried []engine.Recording) (param.List, error) {
		if i := slices.IndexFunc(carried, func(r engine.Recording) bool { return r.ID == clip.Recording }); i >= 0 {
			read, _ := carriedOnce.LoadOrStore(clip.Recording, sync.OnceValues(func() (*Recording, error) { return readCarried(carried[i]) }))
			r, err := read.(func() (*Recording, error))()
			if err != nil {
				return param.List{}, param.Errorf("recording", "%s: %v", param.Quote(clip.Recording), err)
			}
			return r.Clip(clip)
		}
		if own, ok := shipped[clip.Recording]; ok {
			clip.Credit = own.credit
			return own.read().Clip(clip)
		}
		if held != nil {
			if r := held(clip.Recording); r != nil {
				return r.Clip(clip)
			}
		}
		return param.List{}, param.Within("recording", Missing(clip.Recording, *cmp.Or(clip.Name, &clip.Recording)))
	}
}

// Missing returns the error for a recording that is not at hand.
func Missing(id, name string) error {
	problem := fmt.Sprintf("the recording %s is not here, since a link does not hold one. Open that file, or the experiment file that carries it", param.Quote(name))
	if name == id {
		problem = fmt.Sprintf("the recording %s is not here. The experiment does not carry it, and the lab's own are: %s", param.Quote(id), strings.Join(Shipped(), ", "))
	}
	return &param.Error{Missing: id, Problem: problem}
}

// Shipped names the recordings that come with the lab.
func Shipped() []string { return slices.Sorted(maps.Keys(shipped)) }

func readCarried(carried engine.Recording) (*Recording, error) {
	file, err := base64.StdEncoding.DecodeString(carried.Data)
	if err != nil {
		return nil, fmt.Errorf("its data is damaged: %w", err)
	}
	decimal := ""
	if carried.Decimal != nil {
		decimal = *carried.Decimal
	}
	return Read(file, decimal)
}

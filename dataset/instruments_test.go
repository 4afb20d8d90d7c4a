package dataset

import (
	"fmt"
	"slices"
	"strings"
	"testing"
)

var (
	loggedX = []float64{0.4, -0.7, 0.25, 0.9, -0.35, 0.1, -0.8, 0.65, 0.05, -0.2}
	loggedD = []float64{-0.1, 0.3, 0.45, -0.6, 0.15, 0.7, -0.55, 0.2, -0.9, 0.85}
)

// logged writes a line for each sample of loggedX and loggedD. In the line, {n} is the sample's number and {t} its time at 500 Hz.
func logged(line string) string {
	var text strings.Builder
	for n := range loggedX {
		values := strings.NewReplacer("{x}", fmt.Sprint(loggedX[n]), "{d}", fmt.Sprint(loggedD[n]),
			"{n}", fmt.Sprint(n), "{t}", fmt.Sprintf("%.3f", float64(n)/500))
		text.WriteString(values.Replace(line) + "\n")
	}
	return text.String()
}

func TestWhatInstrumentsWrite(t *testing.T) {
	const preamble = "Measurement\t\nVersion\t2\nTime\t17:18:18.93\n***End***\t\n\nChannels\t2\t\t\nSamples\t10\t10\t\nX0\t0.0\t0.0\t\n***End***\t\t\n"
	for name, c := range map[string]struct {
		content string
		lacksD  bool
		rate    float64
		note    string
	}{
		"time headed X":          {content: "X,CH1,CH2,\nSecond,Volt,Volt,\n" + logged("{t},{x},{d},"), rate: 500, note: "Column 1 only rises"},
		"time with no unit":      {content: "Time,a,b\n" + logged("{t},{x},{d}"), rate: 500, note: "Read as seconds, it gives a rate of 500 Hz"},
		"an index, then t":       {content: "n,t,a,b\n" + logged("{n},{t},{x},{d}"), rate: 500, note: "Column 2 names no unit"},
		"whole times":            {content: "time,a,b\n" + logged("{n},{x},{d}"), note: "Column 1 gives no sampling rate"},
		"minutes":                {content: "time (min),a,b\n" + logged("{t},{x},{d}"), note: "Column 1 gives no sampling rate"},
		"times of day":           {content: "time,a,b\n" + logged("09:15:0{t},{x},{d}"), note: "Column 1 gives no sampling rate"},
		"numbered channels":      {content: "x-axis,1,2\nsecond,Volt,Volt\n" + logged("{t},{x},{d}"), rate: 500},
		"numbers for names":      {content: "axis,1,2\n" + logged("{t},{x},{d}")},
		"settings in the header": {content: "X,CH1,CH2,Start,Increment,\nSequence,Volt,Volt,-1e-3,2e-3\n" + logged("{n},{x},{d},")},
		"units":                  {content: "Time;A;B\n(ms);(V);(V)\n\n" + logged("{n};{x};{d}"), rate: 1000},
		"dashes for units":       {content: "t/s,a,b\n-,-,-\n" + logged("{t},{x},{d}"), rate: 500, note: "Row 2 holds only dashes"},
		"a rule":                 {content: "a b\n----- -----\n" + logged("{x} {d}"), note: "Row 2 holds only dashes"},
		"quoted names":           {content: "'Elapsed time','MLII','V5'\n'seconds','mV','mV'\n" + logged("{t},{x},{d}"), rate: 500},
		"minutes and seconds":    {content: "'Elapsed time','MLII','V5'\n'm:ss.mmm','mV','mV'\n" + logged("'0:0{t}',{x},{d}")},
		"a clock for each":       {content: preamble + "X_Value\tDrive\tX_Value\tResponse\tComment\n" + logged("{t}\t{x}\t{t}\t{d}")},
		"no clock written":       {content: preamble + "X_Value\tDrive\tResponse\tComment\n" + logged("\t{x}\t{d}\t")},
		"an empty named column":  {content: "a,spare,b\n" + logged("{x},,{d}")},
		"time stamps":            {content: logged("09:15:0{t} -> {x},{d}")},
		"stamps and spaces":      {content: logged("09:15:0{t} -> {x} {d}")},
		"stamps in brackets":     {content: logged("[09:15:0{t}] {x}\t{d}")},
		"labels":                 {content: logged("ref:{x},mic:{d}")},
		"labels that name":       {content: logged("d = {d}, x = {x}")},
		"labels and stamps":      {content: "09:15:00.000 -> Starting up\n" + logged("09:15:0{t} -> A0:{x} A1:{d}")},
		"half a first line":      {content: "5\n" + logged("{x},{d}"), note: "down to row 1 "},
		"half a last line":       {content: logged("{x},{d}") + "0.5", note: "cut to the shorter"},
		"an empty quote":         {content: "My report\n\"\"\n" + logged("{x}"), lacksD: true, note: "down to row 2 "},
		"a setting above":        {content: "Rate,500\n" + logged("{x},{d}"), note: "down to row 1 "},
		"a table of settings":    {content: "rate,gain\n500,2\nleft,right\n" + logged("{x},{d}"), note: "down to row 2 "},
		"a title with commas":    {content: "2 channels, both raw\nGain: 2, rate: 500\n" + logged("{x} {d}"), note: "down to row 2 "},
		"a footer":               {content: logged("{x},{d}") + "\nEnd of file\n", note: "From row 11 on"},
		"a remark beside":        {content: logged("{x},{d}")[:8] + ",switched on" + logged("{x},{d}")[8:]},
		"several clocks": {
			content: "Phone timestamp;sensor timestamp [ns];timestamp [ms];ecg [uV]\n" + logged("2026-07-26T21:56:0{t};8384325865435{n}5816;{n};{x}"),
			lacksD:  true, rate: 1e5,
		},
		"titles with numbers": {content: "Sample Rate: 500 Hz. Mono.\nLength: 10 samples, 0.02 seconds.\n\n" + logged("{x}"), lacksD: true},
		"settings beside": {
			content: "Record Length,10,,0,0.4,\nSource,CH1,,1,-0.7,\n" + strings.SplitN(logged(",,,{n},{x},"), "\n", 3)[2],
			lacksD:  true,
		},
		"a time stamp and a rate": {content: "1700000000.00\n64.00\n" + logged("{x}"), lacksD: true, rate: 64, note: "Row 1 looks like a time stamp"},
		"a time stamp alone":      {content: "1700000000,1700000000\n" + logged("{x},{d}"), note: "Row 1 looks like a time stamp"},
	} {
		s, err := readPair("", c.content)
		wantD := loggedD
		if c.lacksD {
			wantD = nil
		}
		if err != nil || !slices.Equal(s.x.Re, loggedX) || !slices.Equal(s.d.Re, wantD) || s.rate != c.rate || !strings.Contains(s.notes, c.note) {
			t.Errorf("%s: %+v, %v", name, s, err)
		}
	}
}

func TestTheRateIsTheRoundestThatFitsTheTimes(t *testing.T) {
	for _, rate := range []float64{30, 128, 360, 900, 8000, 11025, 16000, 22050, 44100, 48000, 96000} {
		for _, c := range []struct{ rows, decimals int }{{30, 6}, {3000, 6}, {3000, 5}} {
			var table strings.Builder
			table.WriteString("time (s),v\n")
			for n := range c.rows {
				fmt.Fprintf(&table, "%.*f,%d\n", c.decimals, float64(n)/rate, n%7)
			}
			if s := must(readPair("", table.String())); s.rate != rate || !s.d.IsZero() {
				t.Errorf("%v Hz, %+v: %v Hz. %s", rate, c, s.rate, s.notes)
			}
		}
	}
}

func TestAGuessedRateGivesWayToAStatedOne(t *testing.T) {
	guessed, stated := "time,v\n"+logged("{t},{x}"), "time (ms),v\n"+logged("{n},{d}")
	for _, contents := range [][]string{{guessed, stated}, {stated, guessed}} {
		if s, err := readPair("", contents...); err != nil || s.rate != 1000 {
			t.Errorf("%v Hz, %v", s.rate, err)
		}
		preview := NewPreview(must(readFiles("", contents...)))
		if a, b := preview.Files[0].Rate, preview.Files[1].Rate; preview.RateError != "" || min(a, b) != 0 || max(a, b) != 1000 {
			t.Errorf("the preview has %v and %v Hz. %s", a, b, preview.RateError)
		}
	}
}

func TestAStepAndItsResponseAreNotClocks(t *testing.T) {
	s := must(readPair("", "0 0\n1 0.5\n1 0.75\n1 0.875\n1 0.94\n1 0.97\n1 0.98\n1 0.99\n1 0.995\n"))
	if s.x.Len() != 9 || s.d.Len() != 9 {
		t.Errorf("%+v", s)
	}
}

func TestADoubtIsNamed(t *testing.T) {
	for content, want := range map[string]string{
		"0,1\n" + logged("{x},{d}"):                          `Row 1, "0,1", is taken as a sample`,
		"0\n" + logged("{x}"):                                `Row 1, "0", is taken as a sample`,
		logged("{x};{d}") + ";\n;\n" + logged("{x};{d}"):     "such as row 11",
		logged("{t},{x}") + logged("1{t},{x}"):               "Column 1 jumps from 0.018 to 10 at sample 10",
		"time,v\n" + logged("{n},{x}") + logged("{n},{x}"):   "Column 1 jumps from 9 to 0 at sample 10",
		"time,v\n" + logged("{n},{x}") + "11,0.5\n12,-0.5\n": "Column 1 jumps from 9 to 11",
		"x,d\n" + logged("{t},{d}"):                          "Column 1 is filtered, though it may be a clock",
		logged("{t},{x}") + logged("{t},{x}"):                "Column 1 is filtered, though it may be a clock",
		logged("{t}"):                                        "Column 1 is filtered, though it may be a clock",
	} {
		if s, err := readPair("", content); err != nil || !strings.Contains(s.notes, want) {
			t.Errorf("%q: want %q, got %q, %v", content, want, s.notes, err)
		}
	}
}

func TestWhatWouldBeMisreadIsRefused(t *testing.T) {
	for content, want := range map[string]string{
		logged("ref:{x}\nmic:{d}"):                          `row 2, column 1: "mic:-0.1" is not a number`,
		logged("{x},{d}") + "restart\n" + logged("{x},{d}"): `row 11, column 1: "restart"`,
		"a,b,c,q\n" + logged("{x},{d},{x},NaN"):             "which of the 4 columns is x",
		"%PDF-1.7\n1 0 obj\n":                               "PDF document",
		"MATLAB 7.3 MAT-file, Platform: GLNXA64":            "'-v7'",
		"# Created by Octave\n# name: x\n1\n# name: d\n2\n": "'-v7'",
		"fLaC\x00\x00": "Save it as WAV",
		"\xff\xfeR\x00I\x00F\x00F\x00$\x00W\x00A\x00V\x00E\x00": "--output",
	} {
		if s, err := readPair("", content); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%q: want %q, got %+v, %v", content, want, s, err)
		}
	}
}

func TestTheUsersChoiceWins(t *testing.T) {
	files := must(readFiles("", "X,CH1\n"+logged("{n},{x}")))
	from := 8
	s := must(must(FindPair(files, "1", "ch1")).Signals(files, &from))
	if !slices.Equal(s.X.Re, []float64{8, 9}) || !slices.Equal(s.D.Re, loggedX[8:]) || !strings.Contains(s.Notes[0], "may be a clock") {
		t.Errorf("%+v", s)
	}
}

func TestThePreviewMarksTheRowsThatAreTaken(t *testing.T) {
	var got []string
	for _, r := range NewPreview(must(readFiles("", "Take 2\n\na,b\n1,5\n4,2\n"))).Files[0].Rows {
		text := fmt.Sprint(r.Number, r.Cells, r.IsHeading)
		if r.Sample != nil {
			text += fmt.Sprint(" sample ", *r.Sample)
		}
		got = append(got, text)
	}
	if want := []string{"1 [Take 2] false", "3 [a b] true", "4 [1 5] false sample 0", "5 [4 2] false sample 1"}; !slices.Equal(got, want) {
		t.Errorf("%q", got)
	}
}

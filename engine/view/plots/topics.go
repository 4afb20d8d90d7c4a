package plots

// Topic is a group of plots in the page's gallery.
type Topic struct {
	Title string  `json:"title"`
	Plots []Entry `json:"plots"`
}

// Topics lists every plot once, with a line that tells a newcomer what it shows.
func Topics() []Topic {
	entry := func(name, about string) Entry {
		return Entry{Name: name, Title: definitionOf(name).title, About: about}
	}
	return []Topic{
		{"How the error falls", []Entry{
			entry("learning", "The squared error at each sample, averaged over the runs."),
			entry("band", "How far a single run strays from the average."),
			entry("weight-error", "How far the weights are from the best ones."),
			entry("formulae", "The textbook formulae beside what was measured."),
			entry("stability", "Which step sizes settle, and which blow up."),
		}},
		{"Where the weights go", []Entry{
			entry("surface", "The error for each pair of weights, seen from above, with each filter’s path."),
			entry("bowl", "The same surface, as a shape that you can turn."),
			entry("update", "A single step of the weights, as arrows."),
			entry("weights", "Each weight as it learns."),
			entry("taps", "The weights that were learnt, beside the best ones."),
			entry("cloud", "Where each run’s weights end up."),
			entry("mean", "The weights averaged over the runs, beside their prediction."),
			entry("signed-error", "How far each weight is above or below its best value."),
			entry("variable", "A number inside the algorithm, such as a step that adapts."),
		}},
		{"Why it is fast or slow", []Entry{
			entry("modes", "The weight error along each axis of the bowl."),
			entry("split", "How much of the error each axis of the bowl accounts for."),
			entry("eigenvalues", "How steep the bowl is along each of its axes."),
			entry("matrix", "How alike the inputs to each pair of taps are."),
			entry("orthogonality", "What the input can still tell about the error."),
			entry("error-spectra", "How quickly the weights jitter."),
		}},
		{"Signals and frequencies", []Entry{
			entry("waveforms", "The signals themselves, sample by sample."),
			entry("spectra", "The power of the signals at each frequency."),
			entry("spectrogram", "How the power at each frequency changes with time."),
			entry("response", "How much the filter passes of each frequency."),
			entry("zeros", "The roots of the filter, against the unit circle."),
			entry("erle", "How much quieter the filter has made the signal."),
		}},
		{"Receivers and arrays", []Entry{
			entry("channel", "How well the equaliser undoes the channel."),
			entry("constellation", "The symbols as the receiver sees them."),
			entry("eye", "Many symbols laid over one another. An open eye is easy to read."),
			entry("isi", "How much each symbol still blurs into its neighbours."),
			entry("beam", "How well the array hears in each direction."),
		}},
		{"Sweeps of a setting", []Entry{
			entry("against", "One result, such as the steady error, for each value of a setting."),
			entry("surfaces", "An error surface for each value of a setting."),
			entry("sweep", "The numbers for each value of a setting."),
		}},
	}
}

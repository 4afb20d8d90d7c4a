// Package endpoints is the table of requests that need no room and no secret. The server and a published site's
// worker both answer from it, so a line that is added here works in both.
package endpoints

import (
	"adaptlab/api"
	"adaptlab/course"
	"adaptlab/course/deck"
	"adaptlab/dataset"
)

const largestTypedBody = 4 << 20

// Endpoint is what is asked for by a POST request to one path.
type Endpoint struct {
	Answer api.Handler
	// LargestBody is the most bytes that a request may have. It is 0 for JSON, whose limits the server sets.
	LargestBody int64
	// ForPresenters is set if the answer holds right answers, so that a server must ask for its presenter key.
	ForPresenters bool
}

// Material is all that the endpoints need of a course. A published site carries it as JSON.
type Material struct {
	Macros map[string]string
	// Tasks holds the predictions and challenges, each under the name LESSON/FIGURE.
	Tasks   map[string]course.Task
	Library deck.Library
}

// MaterialOf collects a course's material.
func MaterialOf(taught *course.Course) Material {
	material := Material{Macros: taught.Macros, Tasks: map[string]course.Task{}, Library: taught.Library()}
	for _, lesson := range taught.Lessons {
		for _, name := range lesson.Tasks() {
			material.Tasks[lesson.Name+"/"+name] = course.Task{Figure: lesson.Figure(name)}
		}
	}
	return material
}

// Table returns each endpoint under its path from the lab's root.
func Table(material Material, store Store) map[string]Endpoint {
	recordings := recordingHandlers{store: store}
	table := map[string]Endpoint{
		"api/run":      {Answer: serveRun},
		"api/frame":    {Answer: api.WithRequest(api.ServeFrame)},
		"api/plot":     {Answer: api.WithRequest(servePlot)},
		"api/sound":    {Answer: api.WithRequest(serveSound)},
		"api/validate": {Answer: api.WithRequest(serveValidate)},
		"api/numbers":  {Answer: api.WithRequest(serveNumbers), LargestBody: largestTypedBody},
		"api/remedy":   {Answer: api.WithRequest(serveRemedy)},
		"api/sketch":   {Answer: api.WithRequest(serveSketches)},
		"api/goal":     {Answer: api.WithRequest(serveGoal)},
		"api/tune":     {Answer: api.WithRequest(serveTuning)},
		"api/formulae": {Answer: api.WithRequest(serveFormulae(material.Macros))},

		"api/recordings": {Answer: recordings.upload, LargestBody: dataset.LargestFile},
		"api/preview":    {Answer: api.WithRequest(recordings.preview)},
		"api/check":      {Answer: api.WithRequest(recordings.check)},

		"api/library": {Answer: serveLibrary(material.Library), ForPresenters: true},
		"api/deck":    {Answer: serveCheckedDeck},
		"api/answers": {Answer: serveAnswers, LargestBody: largestTypedBody},
	}
	addLessonTasks(table, material.Tasks)
	return table
}

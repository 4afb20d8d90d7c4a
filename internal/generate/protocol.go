package main

import (
	"adaptlab/api"
	"adaptlab/api/endpoints"
	"adaptlab/checker"
	"adaptlab/course"
	"adaptlab/course/deck"
	"adaptlab/course/homework"
	"adaptlab/course/question"
	"adaptlab/dataset"
	"adaptlab/dataset/numbers"
	"adaptlab/engine/tune"
	"adaptlab/engine/view"
	"adaptlab/server"
	"adaptlab/server/room"
	"adaptlab/session"
	"adaptlab/site"
)

// These lists name the Go types that pages exchange with the server. The types of their fields follow by themselves.

// socketRequests are the messages that a page sends on its socket.
var socketRequests = []any{
	session.ShowRequest{},
	session.TransportRequest{},
	server.FollowRequest{},
	server.PresentRequest{},
	server.PingRequest{},
	server.AckRequest{},
}

// endpointRequests has the request of each endpoint under api/ that takes a JSON object.
var endpointRequests = map[string]any{
	"frame":    session.FrameRequest{},
	"plot":     session.SceneRequest{},
	"sound":    session.SoundRequest{},
	"validate": session.SceneRequest{},
	"remedy":   session.RemedyRequest{},
	"sketch":   session.SketchRequest{},
	"goal":     session.GoalRequest{},
	"tune":     session.TuneRequest{},
	"numbers":  numbers.TypedText{},
	"preview":  endpoints.PreviewRequest{},
	"check":    endpoints.CheckRequest{},
	"tickets":  server.KeyRequest{},
	"library":  server.KeyRequest{},
	"rooms":    server.FindRoomRequest{},
}

// otherMessages are what pages receive, and the remaining things that they send.
var otherMessages = []any{
	server.Envelope{},
	site.Catalogue{},
	server.ServerInfo{},
	api.ErrorResponse{},
	server.Pong{},
	server.Waiting{},
	session.Failure{},
	session.RemedyAnswer{},
	session.SketchAnswer{},
	tune.Suggestion{},
	endpoints.TuneUpdate{},
	numbers.TypedValue{},
	view.Frame{},
	view.Step{},
	course.Figure{},
	course.Guide{},
	course.Judgement{},
	question.Key{},
	question.Feedback{},
	dataset.Preview{},
	checker.Report{},
	room.FollowerStatus{},
	room.PresenterStatus{},
	room.Relay{},
	deck.Library{},
	deck.Result{},
	homework.SheetRequest{},
	homework.SheetPage{},
	homework.Trial{},
	homework.SheetAnswer{},
	homework.HandIn{},
}

package worker

import (
	"context"
	"errors"
)

// Message passes between a page and its worker. web/net/engine.ts declares the same fields and kinds.
type Message struct {
	Kind string
	// ID joins a call to its answer, or a question to its reply.
	ID    int
	Path  string
	Bytes []byte
	// Status and Headers are those that HTTP would give an answer.
	Status  int
	Headers map[string]string
}

const (
	// kindReady says that the worker may be sent requests.
	kindReady = "ready"
	// kindSocket carries what a socket would, in either direction.
	kindSocket = "socket"

	// A call is answered by any number of parts, and then an end, unless the page aborts it.
	kindCall  = "call"
	kindPart  = "part"
	kindEnd   = "end"
	kindAbort = "abort"

	// These three are questions to the page. If a reply has a path, that says why the question has no answer.
	// kindFile asks for one of the site's files.
	kindFile = "file"
	// kindRecruit asks for other workers. The reply is one byte, their number.
	kindRecruit = "recruit"
	// kindHelp asks for a call to one of those, and may be aborted.
	kindHelp  = "help"
	kindReply = "reply"

	// kindUnable says that a request needs the whole program.
	kindUnable = "unable"
)

// Port is a worker's way to its page.
type Port interface {
	Post(Message)
	// Yield returns once the messages that have arrived have been received.
	Yield()
}

// File returns the content of one of the site's files.
func (w *Worker) File(name string) ([]byte, error) {
	return w.ask(context.Background(), Message{Kind: kindFile, Path: name})
}

// GiveUp tells the page to send its requests to the whole program instead, and to stop this one.
func (w *Worker) GiveUp() { w.port.Post(Message{Kind: kindUnable}) }

// ask sends the page a question, and waits for its reply.
func (w *Worker) ask(ctx context.Context, question Message) ([]byte, error) {
	replies := make(chan Message, 1)
	w.mu.Lock()
	w.lastQuestion++
	question.ID = w.lastQuestion
	w.replies[question.ID] = replies
	w.mu.Unlock()
	w.port.Post(question)
	select {
	case reply := <-replies:
		if reply.Path != "" {
			return nil, errors.New(reply.Path)
		}
		return reply.Bytes, nil
	case <-ctx.Done():
		w.port.Post(Message{Kind: kindAbort, ID: question.ID})
		return nil, ctx.Err()
	}
}

// takeReply passes on a reply. The page gives every question one, even a question that was aborted.
func (w *Worker) takeReply(reply Message) {
	w.mu.Lock()
	defer w.mu.Unlock()
	w.replies[reply.ID] <- reply
	delete(w.replies, reply.ID)
}

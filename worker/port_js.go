package worker

import (
	"context"
	"runtime/debug"
	"syscall/js"
)

// Main runs a program in the browser's worker, for as long as its page is open.
func Main(load func(*Worker) (Program, error)) {
	// The heap is small, so at the usual setting most frames would pay for a collection.
	debug.SetGCPercent(400)
	debug.SetMemoryLimit(totalMemory)

	w := New(browserPort{})
	js.Global().Set("onmessage", js.FuncOf(func(_ js.Value, arguments []js.Value) any {
		w.Receive(messageOf(arguments[0].Get("data")))
		return nil
	}))
	program, err := load(w)
	if err == nil {
		err = w.Run(context.Background(), program)
	}
	panic(err)
}

func messageOf(data js.Value) Message {
	content := data.Get("bytes")
	message := Message{
		Kind:  data.Get("kind").String(),
		ID:    data.Get("id").Int(),
		Path:  data.Get("path").String(),
		Bytes: make([]byte, content.Length()),
	}
	js.CopyBytesToGo(message.Bytes, content)
	return message
}

type browserPort struct{}

func (browserPort) Post(message Message) {
	content := js.Global().Get("Uint8Array").New(len(message.Bytes))
	js.CopyBytesToJS(content, message.Bytes)
	headers := map[string]any{}
	for name, value := range message.Headers {
		headers[name] = value
	}
	data := map[string]any{
		"kind":    message.Kind,
		"id":      message.ID,
		"path":    message.Path,
		"bytes":   content,
		"status":  message.Status,
		"headers": headers,
	}
	js.Global().Call("postMessage", data, []any{content.Get("buffer")})
}

// Yield waits for the next turn of the worker's event loop. web/pages/engine.ts defines the function that it calls.
func (browserPort) Yield() {
	resumed := make(chan struct{})
	resume := js.FuncOf(func(js.Value, []js.Value) any {
		close(resumed)
		return nil
	})
	defer resume.Release()
	js.Global().Call("atNextTurn", resume)
	<-resumed
}

package worker

import "fmt"

// console logs to standard output, which in a browser is its console.
type console struct{}

// Error implements session.Logger.
func (console) Error(message string, attributes ...any) { fmt.Println(message, attributes) }

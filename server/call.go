package server

import (
	"encoding/json"
	"log/slog"
	"net/http"

	"adaptlab/api"
)

// writeJSON answers a request that needs no core.
func writeJSON(w http.ResponseWriter, status int, value any) {
	w.Header().Set("Content-Type", api.JSONType)
	w.Header().Set("Cache-Control", "no-store")
	w.WriteHeader(status)
	_ = json.NewEncoder(w).Encode(value) // It fails only if the client has gone.
}

func writeError(w http.ResponseWriter, err error, log *slog.Logger) {
	writeJSON(w, api.StatusOf(err), api.NewErrorResponse(err, log))
}

package server

import (
	"bytes"
	"errors"
	"fmt"
	"io"
	"log/slog"
	"net/http"

	"github.com/go-chi/chi/v5"

	"adaptlab/api"
	"adaptlab/course"
	"adaptlab/course/homework"
	"adaptlab/engine"
	"adaptlab/export"
	"adaptlab/site"
)

// homeworkPage is what the templates of homework are given. It is the same for every student.
type homeworkPage struct {
	Root, Version string
	Catalogue     site.Catalogue
	// Sheet is nil on the list of sheets, and both are nil if homework is off.
	Sheet  *homework.Sheet
	Sheets homework.Sheets
	// SecretVariable is set if homework is off.
	SecretVariable string
}

// addHomeworkPages adds a page for each sheet and one that lists them, and links to that from the list of lessons.
func addHomeworkPages(s *site.Site, all homework.Sheets, secret homework.Secret) error {
	pages, err := s.Templates("homework.html")
	if err != nil {
		return err
	}
	add := func(path string, data homeworkPage, sheets ...*homework.Sheet) error {
		if s.Course != course.Builtin() {
			data.Version = homework.Sheets(sheets).Version(secret)
			s.Versions[data.Version] = true
		}
		return s.AddPage(path, pages, data)
	}
	catalogue := site.CatalogueOf(s.Course)
	catalogue.Groups = nil
	for _, sheet := range all {
		if sheet.Name == "" {
			continue
		}
		if err := add("/homework/"+sheet.Name, homeworkPage{Root: "../", Sheet: sheet, Catalogue: catalogue}, sheet); err != nil {
			return err
		}
		s.AddImages(sheet.Images)
	}
	listed := all.Own()
	if len(listed) == 0 {
		listed = all
	}
	return errors.Join(
		add("/homework", homeworkPage{Root: "./", Sheets: listed}, listed...),
		s.AddLessonList(true),
	)
}

// routeHomework serves each student's copy of each sheet. A request names no experiment: the server makes that.
func (s *Server) routeHomework(router chi.Router, pages *site.Site, sheets homework.Sheets) error {
	config := s.shared.config
	if !config.HomeworkSecret.IsSet() {
		return s.refuseHomework(router, pages)
	}
	const largestRequest = 64 << 10
	for _, sheet := range sheets {
		for _, fault := range sheet.Faults {
			config.Log.Warn("a sheet has a fault", "fault", fault.Error())
		}
		if sheet.Name == "" {
			continue
		}
		handler := sheetHandler{sheet: sheet, secret: config.HomeworkSecret, log: config.Log}
		for route, answer := range sheetEndpoints {
			router.Post("/homework/"+sheet.Name+"/"+route, s.api.upTo(largestRequest, handler.endpoint(answer)))
		}
	}
	return nil
}

func (s *Server) refuseHomework(router chi.Router, pages *site.Site) error {
	explanation, err := pages.Templates("homework.html")
	if err != nil {
		return err
	}
	explain := func(w http.ResponseWriter, r *http.Request) {
		var html bytes.Buffer
		page := homeworkPage{Root: relativeRoot(r.URL.EscapedPath()), SecretVariable: homework.SecretVariable}
		_ = explanation.Execute(&html, page) // A test shows that this page renders.
		w.Header().Set("Content-Type", site.HTMLType)
		w.WriteHeader(http.StatusForbidden)
		_, _ = html.WriteTo(w) // It fails only if the client has gone.
	}
	router.Get("/homework", explain)
	router.Get("/homework/*", explain)
	router.Post("/homework/*", func(w http.ResponseWriter, _ *http.Request) {
		writeError(w, api.Refuse(http.StatusForbidden, errors.New("homework is turned off, since the lab has no secret")), s.shared.config.Log)
	})
	return nil
}

// sheetEndpoint answers a request, given the copy of the student who sent it.
type sheetEndpoint func(*api.Call, *homework.Copy, homework.SheetRequest) error

// sheetEndpoints are those under each sheet's address.
var sheetEndpoints = map[string]sheetEndpoint{
	"page": serveSheetPage,
	"try":  serveTrial,
	"data": serveSheetData,
	"read": serveReading,
}

type sheetHandler struct {
	sheet  *homework.Sheet
	secret homework.Secret
	log    *slog.Logger
}

func (h sheetHandler) endpoint(answer sheetEndpoint) api.Handler {
	return api.WithRequest(func(c *api.Call, request homework.SheetRequest) error {
		own, err := h.sheet.For(h.secret, request.Student)
		if err == nil {
			err = answer(c, own, request)
		}
		broken, isBroken := errors.AsType[homework.SheetError](err)
		if !isBroken {
			return err
		}
		// What is wrong may quote a hidden value, so the browser is told only where it is.
		fault := broken.Faults[0]
		h.log.Warn("a sheet has a fault", "fault", fault.Error())
		const problem = "the sheet has a fault at %s:%d. The instructor can read it in the server's log, or with adaptlab course check"
		return api.Refuse(http.StatusInternalServerError, fmt.Errorf(problem, fault.File, fault.Line))
	})
}

func homeworkLab(c *api.Call) homework.Lab {
	run := func(plan *engine.Plan, detail engine.Detail) (result *engine.Result, err error) {
		err = c.Task.RunPlan(plan, detail, 0, func(finished *engine.Result) error {
			result = finished
			return nil
		})
		return result, err
	}
	// A quick answer from the shared cache would tell a student that they had guessed a hidden value.
	host := c.Task.Host
	host.Cache = nil
	return homework.Lab{Host: host, Run: run, Pause: c.Task.Slot.Pause}
}

func serveSheetPage(c *api.Call, own *homework.Copy, _ homework.SheetRequest) error {
	return c.RespondJSON(own.Page())
}

func serveTrial(c *api.Call, own *homework.Copy, request homework.SheetRequest) error {
	trial, err := own.Try(request, homeworkLab(c))
	if err != nil {
		return err
	}
	message, err := trial.Encode()
	if err != nil {
		return err
	}
	return c.RespondBytes(message)
}

func serveSheetData(c *api.Call, own *homework.Copy, request homework.SheetRequest) error {
	table, err := own.Data(request.Block, homeworkLab(c))
	if err != nil {
		return err
	}
	return c.Respond(export.CSVType, func(w io.Writer) error {
		_, err := w.Write(table)
		return err
	})
}

func serveReading(c *api.Call, own *homework.Copy, request homework.SheetRequest) error {
	numbers, err := own.ReadNumbers(request)
	if err != nil {
		return err
	}
	return c.RespondJSON(numbers)
}

package server

import (
	"context"

	"adaptlab/api"
	"adaptlab/server/room"
	"adaptlab/server/schedule"
	"adaptlab/session"
)

func (c *connection) follow(text []byte) error {
	request, err := api.Decode[FollowRequest](text)
	if err != nil {
		return err
	}
	if err := c.follower.Follow(request.Follower); err != nil {
		return err
	}
	c.shared.uploads.Follow(c.pageSecret(), request.Follower.Room)
	return nil
}

func (c *connection) present(ctx context.Context, text []byte) error {
	request, err := api.Decode[PresentRequest](text)
	if err != nil {
		return err
	}
	roomID, err := c.roomOf(ctx, request.Ticket)
	if err == nil {
		err = c.presenter.Present(roomID, c.pageSecret(), request.Presenter, request.Ballots)
	}
	if err != nil {
		session.Post(c.replies, room.PresenterStatus{Type: "presenterStatus", Status: "refused", Error: err.Error()})
	} else if !c.broadcasting {
		c.broadcasting = true
		c.startWorker(func() error {
			c.presenter.Run(ctx, c.shared.config.Log)
			return nil
		})
	}
	return nil
}

// roomOf checks a ticket only the first time that it is given, since that takes a slow hash.
func (c *connection) roomOf(ctx context.Context, ticket Ticket) (roomID string, err error) {
	if c.checkedTicket.ID != "" && c.checkedTicket.Secret == ticket.Secret {
		return c.checkedTicket.ID, nil
	}
	err = c.shared.scheduler.Do(ctx, func(*schedule.Slot) error {
		roomID, err = c.rooms.checkTicket(ticket)
		return err
	})
	if err != nil {
		return "", err
	}
	c.checkedTicket = Ticket{Secret: ticket.Secret, ID: roomID}
	return roomID, nil
}

// roomAudience passes a session's frames and steps to the room that its page presents to.
type roomAudience struct {
	presenter *room.Presenter
}

func (a roomAudience) ShowFrame(request session.ShowRequest, message []byte) {
	about := room.Relay{Generation: request.Generation, View: request.View}
	// During a question, the experiment would give the answer away.
	if request.Question == nil {
		about.Experiment = request.Experiment
	}
	a.presenter.ShowFrame(about, message)
}

func (a roomAudience) ShowStep(speed float64, message []byte) { a.presenter.ShowStep(speed, message) }

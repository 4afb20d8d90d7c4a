package param

import (
	"reflect"
	"strconv"
)

// Clip is one signal of a recording. It may stand wherever a list of numbers does.
type Clip struct {
	Recording string   `json:"recording" label:"Recording" is:"required" help:"The id of a recording that the experiment carries, or the name of one that comes with the lab."`
	Name      *string  `json:"name" label:"Name" help:"What to call the recording in messages."`
	Column    *int     `json:"column" label:"Column" range:"[1,1000000]" auto:"the first that is a signal" help:"The column or channel, counted from 1."`
	From      *int     `json:"from" label:"From" range:"[0,1000000000]" auto:"0" help:"The first sample."`
	To        *int     `json:"to" label:"To" range:"[1,1000000000]" auto:"the end" help:"One past the last sample."`
	Rate      *float64 `json:"rate" label:"Sampling rate" range:"(0,1e12]" auto:"the recording's own" help:"Samples a second."`

	// Credit is set when the clip is loaded, for a recording that is public.
	Credit string `json:"-"`
	// Stamp is set when the clip is loaded, for a recording that everybody may use but whose file can
	// change. It differs for each state of the file.
	Stamp string `json:"-"`
}

// IsPrivate reports whether a loaded clip comes from a user's own recording.
func (c Clip) IsPrivate() bool { return c.Credit == "" && c.Stamp == "" }

// Load replaces each list in the struct at dst that names a clip. Whatever leads to it is copied
// first, so values that shared it with *dst do not change.
func Load(dst any, load func(List) (List, error)) error {
	return loadLists(reflect.ValueOf(dst).Elem(), load)
}

func loadLists(v reflect.Value, load func(List) (List, error)) error {
	switch {
	case isAbsent(v):
	case v.Type() == listType:
		list := v.Addr().Interface().(*List)
		if list.Clip == nil {
			return nil
		}
		loaded, err := load(*list)
		*list = loaded
		return err
	case v.Kind() == reflect.Struct:
		for _, field := range Fields(v.Type()) {
			if err := loadLists(field.in(v), load); err != nil {
				return Within(field.Name, err)
			}
		}
	case unions[v.Type()] != nil:
		return loadLists(unshareVariant(v), load)
	case v.Kind() == reflect.Slice && v.Type().Elem() == listType:
		unshareSlice(v)
		for i := range v.Len() {
			if err := loadLists(v.Index(i), load); err != nil {
				return Within(strconv.Itoa(i), err)
			}
		}
	}
	return nil
}

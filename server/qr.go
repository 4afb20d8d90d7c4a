package server

import (
	"image/color"
	"strings"

	"github.com/boombuler/barcode/qr"

	"adaptlab/api"
	"adaptlab/engine/param"
)

const longestQRAddress = 500

// serveQRCode answers a link with its QR code, as rows of "#" for dark and " " for light.
func serveQRCode(c *api.Call) error {
	if len(c.Body) > longestQRAddress {
		return param.Errorf("", "the address has %d characters; at most %d are allowed", len(c.Body), longestQRAddress)
	}
	code, err := qr.Encode(string(c.Body), qr.M, qr.Unicode)
	if err != nil {
		return err
	}
	rows := make([]string, code.Bounds().Dy())
	for y := range rows {
		var row strings.Builder
		for x := range code.Bounds().Dx() {
			if code.At(x, y) == color.Black {
				row.WriteByte('#')
			} else {
				row.WriteByte(' ')
			}
		}
		rows[y] = row.String()
	}
	return c.RespondJSON(rows)
}

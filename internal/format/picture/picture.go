// Package picture says what an image is: its type, width and height.
package picture

import (
	"bytes"
	"encoding/binary"
	"fmt"
	"image"
	"image/gif"
	"image/jpeg"
	"image/png"
	"io"
	"math"
	"net/url"
	"strconv"
	"strings"

	"golang.org/x/image/bmp"
	"golang.org/x/image/tiff"
	"golang.org/x/image/webp"

	"github.com/okur-reader/okur/internal/format/xmlscan"
	"github.com/okur-reader/okur/reader/document"
)

// Parse describes the image that starts with head. Its address may be nil.
func Parse(head []byte, mediaType string, address *url.URL) *document.Document {
	name, decode := decoderFor(mediaType)
	doc := &document.Document{Notes: []string{"Okur gives an image's type and size, not what it shows."}}
	if address != nil {
		doc.Image = address.String()
	}
	description := fmt.Sprintf("%s image (%s)", name, mediaType)
	if size := decode(head); size.X > 0 && size.Y > 0 {
		description += fmt.Sprintf(", %d × %d pixels", size.X, size.Y)
	} else {
		doc.Notes = append(doc.Notes, "The image's width and height could not be read from its first 64 KB.")
	}
	doc.Blocks = []document.Block{{Spans: document.Plain(description)}}
	return doc
}

// A decoder returns an image's size, or zeros.
type decoder func(head []byte) image.Point

func decoderFor(mediaType string) (string, decoder) {
	switch subtype := strings.TrimPrefix(mediaType, "image/"); subtype {
	case "png", "apng", "vnd.mozilla.apng":
		return "PNG", standard(png.DecodeConfig)
	case "jpeg":
		return "JPEG", standard(jpeg.DecodeConfig)
	case "gif":
		return "GIF", standard(gif.DecodeConfig)
	case "webp":
		return "WebP", standard(webp.DecodeConfig)
	case "bmp":
		return "BMP", standard(bmp.DecodeConfig)
	case "tiff":
		return "TIFF", standard(tiff.DecodeConfig)
	case "svg+xml":
		return "SVG", svgSize
	case "x-icon":
		return "ICO", iconSize
	default:
		return strings.ToUpper(subtype), heifSize
	}
}

func standard(decodeConfig func(io.Reader) (image.Config, error)) decoder {
	return func(head []byte) image.Point {
		config, err := decodeConfig(bytes.NewReader(head))
		if err != nil {
			return image.Point{}
		}
		return image.Pt(config.Width, config.Height)
	}
}

// heifSize reads AVIF and HEIC. Thumbnails and tiles have sizes of their own,
// so the largest is the picture's.
func heifSize(head []byte) image.Point {
	var largest image.Point
	for {
		_, rest, found := bytes.Cut(head, []byte("\x00\x00\x00\x14ispe\x00\x00\x00\x00"))
		if !found || len(rest) < 8 {
			return largest
		}
		if width := int(binary.BigEndian.Uint32(rest)); width > largest.X {
			largest = image.Pt(width, int(binary.BigEndian.Uint32(rest[4:])))
		}
		head = rest
	}
}

// iconSize returns the size of the largest picture in an icon.
func iconSize(head []byte) image.Point {
	const headerBytes, entryBytes = 6, 16
	if len(head) < headerBytes {
		return image.Point{}
	}
	var largest image.Point
	end := min(len(head), headerBytes+entryBytes*int(binary.LittleEndian.Uint16(head[4:])))
	for at := headerBytes; at+1 < end; at += entryBytes {
		if size := image.Pt(int(head[at]-1)+1, int(head[at+1]-1)+1); size.X > largest.X { // 0 means 256
			largest = size
		}
	}
	return largest
}

func svgSize(head []byte) image.Point {
	root := xmlscan.New(string(head))
	root.Next()
	if size := image.Pt(pixels(root.Attr("width")), pixels(root.Attr("height"))); size.X > 0 && size.Y > 0 {
		return size
	}
	if box := strings.Fields(strings.ReplaceAll(root.Attr("viewBox"), ",", " ")); len(box) == 4 {
		return image.Pt(pixels(box[2]), pixels(box[3]))
	}
	return image.Point{}
}

// pixels converts an absolute CSS length. Any other gives 0.
func pixels(length string) int {
	number := strings.TrimRight(length, "cimnptx")
	scale := map[string]float64{"": 1, "px": 1, "pt": 96.0 / 72, "pc": 16, "in": 96, "cm": 96 / 2.54, "mm": 96 / 25.4}
	value, _ := strconv.ParseFloat(number, 32)
	return int(math.Round(value * scale[length[len(number):]]))
}

// Command mirror serves files and images to a bed's nodes. It is compiled into the mirror's image, under a pin
// that has only go-containerregistry.
package main

import (
	"context"
	"errors"
	"log"
	"net/http"
	"os"
	"time"
)

const (
	filesDir  = "/srv/files"
	imagesDir = "/srv/images"
)

func main() {
	if err := run(context.Background(), os.Args[1:]); err != nil {
		log.Fatal(err)
	}
}

func run(ctx context.Context, args []string) error {
	switch {
	case len(args) >= 2 && args[0] == "add":
		return add(imagesDir, args[1], args[2:]...)
	case len(args) == 1 && args[0] == "serve":
		handler, err := newHandler(ctx, filesDir, imagesDir)
		if err != nil {
			return err
		}
		return (&http.Server{Addr: ":5000", Handler: handler, ReadHeaderTimeout: time.Minute}).ListenAndServe()
	}
	return errors.New("usage: mirror serve | mirror add ARCHIVE [NAME:TAG]")
}

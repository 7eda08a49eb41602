package bindings
func pictureFunctions() []*function { return nil }

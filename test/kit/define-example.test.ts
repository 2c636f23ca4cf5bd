import "../../examples/kit/note.test";

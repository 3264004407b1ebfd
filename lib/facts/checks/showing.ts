/** A program that shows a file. It is apart from the shell's parser, so that a hook can test for one before loading that. */
export const SHOWS_FILES = /\b(?:cat|head|tail|sed|nl|bat|less|more|tac|type|get-content)\s/i;

import { BINARY, compile, withLayout } from "./compile.ts";

withLayout((flags) => compile("main.ts", BINARY, flags));

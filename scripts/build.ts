import { BINARY, compileProduct } from "./compile.ts";

compileProduct(BINARY);

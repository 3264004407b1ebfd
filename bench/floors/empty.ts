// The cost of starting the runtime, and nothing else.
export {};

// The replay's clock, in sixtieths of a second. Unlike TIME, it does not roll over.
global uniform int squall_tick;

// From 0 up to 1, once a minute. Anything that makes a whole number of turns in that time never jumps.
float minute_phase() {
	return float(squall_tick % 3600) / 3600.0;
}

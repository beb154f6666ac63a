# Runs Godot for the scripts that compare squall with it. GODOT is its command; the default is `godot`.
# shellcheck shell=bash
read -ra godot <<<"${GODOT:-godot}"

has_godot() {
  command -v "${godot[0]}" >/dev/null && command -v Xvfb >/dev/null
}

# Starts a display of its own, and sets DISPLAY and display_pid. The caller ends it.
start_display() {
  local number
  exec {number}< <(exec Xvfb -displayfd 1 -screen 0 1920x1080x24 -nolisten tcp 2>/dev/null)
  # shellcheck disable=SC2034
  display_pid=$!
  read -r DISPLAY <&"$number"
  export DISPLAY=:$DISPLAY
}

# Becomes Godot, running the project in the folder $1. The rest of the arguments are Godot's.
godot_exec() {
  exec "${godot[@]}" --path "$1" --rendering-driver vulkan --audio-driver Dummy --disable-vsync "${@:2}"
}

run_godot() {
  (godot_exec "$@")
}

# Draws $3 frames of the project in the folder $1, and leaves the last in the PNG file $2. Fails on any error.
godot_picture() {
  run_godot "$1" --write-movie "$1/frame.png" --quit-after "$3" >"$1/log" 2>&1 || true
  if grep -A3 'ERROR' "$1/log" >&2; then return 1; fi
  mv "$(printf '%s/frame%08d.png' "$1" $(($3 - 1)))" "$2"
}

# The number under the key $1 in the JSON on standard input, where it first stands.
json_number() {
  sed -n "s/^ *\"$1\": \([-0-9.e]*\),\{0,1\}\$/\1/p" | sed -n 1p
}

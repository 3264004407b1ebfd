# shellcheck shell=bash
# Loa's four functions, on top of the soul binary. Source this in place of Loa's own soul-identity-lib.sh.
# SOUL_BIN names the binary if it is not on PATH.

_soul() { "${SOUL_BIN:-soul}" "$@"; }

# Loa has no default path, where soul would use the project's own profile.
_soul_needs_path() {
  local caller=$1
  shift
  while [ $# -gt 0 ]; do
    case $1 in
      --max-chars) shift ;;
      -*) ;;
      *) return 0 ;;
    esac
    [ $# -eq 0 ] || shift
  done
  echo "$caller: a path is required" >&2
  return 7
}

# Loa answers a bad argument to these two calls with 2, where soul says 7.
_soul_audit() {
  local status=0
  _soul audit "$@" || status=$?
  return $((status == 7 ? 2 : status))
}

soul_validate() { _soul_needs_path soul_validate "$@" && _soul validate --as profile --format loa "$@"; }

soul_load() { _soul_needs_path soul_load "$@" && _soul load --max-chars 2000 "$@"; }

soul_emit() { _soul_audit emit -- "$@"; }

soul_compute_surface_payload() { _soul_audit payload -- "$@"; }

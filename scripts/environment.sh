# Installs tools for the other scripts, which source this file.

# Takes COMMAND:PACKAGE pairs, and installs the package of each command that is missing.
debian_packages() {
  local pair missing=() as_root=()
  for pair in "$@"; do
    command -v "${pair%%:*}" >/dev/null || missing+=("${pair#*:}")
  done
  ((${#missing[@]})) || return 0
  if ! command -v apt-get >/dev/null; then
    echo "Install these, and try again: ${missing[*]}" >&2
    return 1
  fi
  ((EUID == 0)) || as_root=(sudo)
  "${as_root[@]}" apt-get update -qq
  "${as_root[@]}" env DEBIAN_FRONTEND=noninteractive apt-get install -y -qq "${missing[@]}"
}

# What clang needs to build a WASI command. Two of the packages have no command, so a trial build decides.
wasm_toolchain() {
  clang --target=wasm32-wasi -x c -o - - <<<'int main(void) {}' &>/dev/null ||
    debian_packages clang:clang wasm-ld:lld wasi-libc:wasi-libc libclang-rt-dev-wasm32:libclang-rt-dev-wasm32
}

# Takes a folder and a requirements file. Makes a virtual environment there, and puts it on PATH.
python_packages() {
  python3 -c 'import ensurepip' 2>/dev/null || debian_packages python3-venv:python3-venv
  [[ -x $1/bin/pip ]] || python3 -m venv "$1"
  "$1/bin/pip" install --quiet --requirement "$2"
  PATH=$PWD/$1/bin:$PATH
}

# Builds the wheel, and installs it in the virtual environment that is on PATH.
python_wheel() {
  rm -rf target/wheels
  maturin build --release --locked --quiet
  pip install --quiet --no-deps --force-reinstall target/wheels/*.whl
}

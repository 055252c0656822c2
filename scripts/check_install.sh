#!/usr/bin/env bash
# Install gran as a stranger would, from a wheel and from a git URL, and use it away from the
# checkout with no mirror and no downloads. Run after `make test`, which provides uv.
set -euo pipefail
root=$(cd "$(dirname "$0")/.." && pwd)
uv=$root/.venv/bin/uv
python=${PYTHON:-$root/.venv/bin/python}
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT
cd "$work"
unset GRAN_DATA_DIR
export GRAN_OFFLINE=1 GRAN_CACHE_DIR=$work/cache

"$uv" build --quiet --wheel --python "$python" --out-dir dist "$root"
awk 'BEGIN { print "u,v,y,label"; for (i = 1; i <= 200; i++) {
  u = sin(i); v = cos(1.7 * i); print u "," v "," 4 * u + v "," (u > 0 ? "up" : "down") } }' >table.csv

# The second has JupyterLab too, whose packages share the environment with the book's extension.
for source in "$work"/dist/*.whl "gran[lab] @ git+file://$root@$(git -C "$root" rev-parse HEAD)"; do
  echo "== $source"
  rm -rf env _build _runs report
  "$uv" venv --quiet --python "$python" env
  "$uv" pip install --quiet --compile-bytecode --python env --constraint "$root/requirements.txt" "$source"
  if [ -x env/bin/jupyter-lab ]; then chapters=(background); else chapters=(); fi
  env/bin/gran build --quick "${chapters[@]}"
  grep -q "not run" _build/html/notebooks/granularity/engine.html
  env/bin/gran run auto_mpg --quick -p seed 1
  env/bin/gran allocate table.csv --target y --within 0.5
  env/bin/gran complexity table.csv --target label --report report
  test -s report/html/index.html
done

#!/usr/bin/env bash
# The arrangement of ../deployment.md on one machine, until Ctrl+C. Arguments go to `foia init`.
set -euo pipefail
here=$(cd "$(dirname "$0")" && pwd)
foia=${FOIA:-foia}
port=${STACK_PORT:-8443}
dir=${STACK_DIR:-${TMPDIR:-/tmp}/foia-stack-$(id -u)}
PATH=$PATH:/usr/sbin:$(printf '%s\n' /usr/lib/postgresql/*/bin | sort -V | tail -n 1)

for program in initdb pg_ctl redis-server nginx openssl; do
    command -v "$program" >/dev/null && continue
    echo "$program is missing. On Debian: apt-get install postgresql redis-server nginx openssl" >&2
    exit 1
done

# PostgreSQL refuses to run as root.
as_owner() { if [ "$(id -u)" = 0 ]; then (cd / && runuser -u postgres -- "$@"); else "$@"; fi; }
stop() {
    jobs -p | xargs -r kill 2>/dev/null || true
    wait
    as_owner pg_ctl stop --silent --mode fast -D "$dir/postgres/data" || true
}

mkdir -p -m 711 "$dir"
[ -O "$dir" ] || { echo "$dir belongs to someone else. Set STACK_DIR." >&2; exit 1; }
if [ ! -d "$dir/postgres/data" ]; then
    mkdir -p -m 700 "$dir/postgres" "$dir/private"
    [ "$(id -u)" != 0 ] || chown postgres "$dir/postgres"
    as_owner initdb --auth=trust --encoding=UTF8 --username=postgres "$dir/postgres/data" >/dev/null
    openssl req -x509 -newkey rsa:2048 -nodes -days 3650 -subj /CN=localhost -addext subjectAltName=DNS:localhost \
        -keyout "$dir/private/key.pem" -out "$dir/certificate.pem" 2>/dev/null
fi
cat >"$dir/nginx.conf" <<CONF
daemon off;
pid $dir/nginx.pid;
events {}
http {
    access_log off;
    $(for kind in client_body proxy fastcgi uwsgi scgi; do echo "${kind}_temp_path $dir/nginx-$kind;"; done)
    upstream desk { server 127.0.0.1:$((port + 1)); }
    server {
        listen 127.0.0.1:$port ssl;
        ssl_certificate $dir/certificate.pem;
        ssl_certificate_key $dir/private/key.pem;
        include "$here/nginx-location.conf";
    }
}
CONF
cat >"$dir/settings" <<SETTINGS
export FOIA_URL=https://localhost:$port
export FOIA_DATA_DIR=$dir/private/data
export DATABASE_URL='postgresql://postgres@/postgres?host=$dir/postgres'
export REDIS_URL=redis://127.0.0.1:$((port + 2))/0
SETTINGS
. "$dir/settings"

trap stop EXIT
as_owner pg_ctl start --wait --silent -D "$dir/postgres/data" -l "$dir/postgres/log" \
    -o "-k $dir/postgres -c listen_addresses="
redis-server --bind 127.0.0.1 --port $((port + 2)) --save '' --logfile "$dir/private/redis.log" &
"$foia" init "$@"
"$foia" worker --processes 3 &
"$foia" serve --port $((port + 1)) &
nginx -c "$dir/nginx.conf" -e stderr &
echo "Open $FOIA_URL (its certificate is self-signed). For other commands, first run: . $dir/settings" >&2
wait -n

#!/bin/sh
# Unpacks Debian's builds of tenon's libraries for another architecture into a folder. Nothing is installed,
# and it needs no privileges.
# Usage: sysroot.sh ARCHITECTURE FOLDER
set -eu
architecture=$1
mkdir -p "$2"
root=$(cd "$2" && pwd)
state=$root/apt

mkdir -p "$state/lists/partial" "$state/archives/partial"
: >"$state/status"
cat >"$state/apt.conf" <<END
Dir::State::lists "$state/lists";
Dir::State::status "$state/status";
Dir::Cache "$state";
APT::Architecture "$architecture";
#clear APT::Architectures;
APT::Architectures { "$architecture"; };
APT::Sandbox::User "$(id -un)";
Acquire::Languages "none";
#clear APT::Update::Post-Invoke;
#clear APT::Update::Post-Invoke-Success;
END
apt-get -qq -c "$state/apt.conf" update
apt-get -qq -c "$state/apt.conf" install --download-only --no-install-recommends \
    libyaml-dev libjansson-dev libssl-dev libcurl4-openssl-dev libcmocka-dev
for package in "$state"/archives/lib*.deb "$state"/archives/zlib*.deb; do
    dpkg-deb --extract "$package" "$root"
done
rm -rf "$state" "${root:?}/etc" "${root:?}/usr/share" "$root"/usr/lib/*/gconv # only libraries and headers are wanted

# Absolute links would lead out of the folder.
find "$root" -type l -lname '/*' | while read -r link; do
    ln -sfn "$root$(readlink "$link")" "$link"
done

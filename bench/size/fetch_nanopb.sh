#!/bin/sh
# Unpacks Debian's source of nanopb, since its packages hold no code for a microcontroller. It needs no privileges.
# Usage: fetch_nanopb.sh FOLDER
set -eu
mkdir -p "$1/apt/lists/partial" "$1/apt/sources"
cd "$1"
root=$PWD

cat /etc/apt/sources.list /etc/apt/sources.list.d/*.list 2>/dev/null | sed -n 's/^deb /deb-src /p' >apt/sources.list
for file in /etc/apt/sources.list.d/*.sources; do
    [ ! -f "$file" ] || sed 's/^Types:.*/Types: deb-src/' "$file" >"apt/sources/${file##*/}"
done
cat >apt/apt.conf <<END
Dir::Etc::sourcelist "$root/apt/sources.list";
Dir::Etc::sourceparts "$root/apt/sources";
Dir::State::lists "$root/apt/lists";
Dir::Cache "$root/apt";
APT::Sandbox::User "$(id -un)";
#clear APT::Update::Post-Invoke;
#clear APT::Update::Post-Invoke-Success;
END
apt-get -qq -c apt/apt.conf update
(cd apt && apt-get -qq -c apt.conf source --download-only nanopb)
tar -xmf apt/nanopb_*.orig.tar.?z --strip-components=1
rm -rf apt

#!/bin/sh
# Adds this folder's program to the user's application menu, and lets it open .fvw files.
set -e
cd "$(dirname "$0")"
data="${XDG_DATA_HOME:-$HOME/.local/share}"
name=forensic-voice-workbench
folder=$(pwd | sed 's/[&|]/\\&/g')
mkdir -p "$data/applications" "$data/mime/packages"
sed "s|@FOLDER@|$folder|" $name.desktop > "$data/applications/$name.desktop"
cp $name.xml "$data/mime/packages/"
if command -v update-mime-database > /dev/null; then update-mime-database "$data/mime"; fi
if command -v update-desktop-database > /dev/null; then update-desktop-database "$data/applications"; fi
echo "Added Forensic Voice Workbench to the menu."

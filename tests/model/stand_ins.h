#pragma once

#include "tests/support/suite.h"

#include <QDir>

namespace pal::test {

inline QString scratchProgram(const QString& name, const QByteArray& script) {
    QDir().mkpath(QFileInfo(scratchPath(name)).path());
    const QString path = scratchFile(name, script);
    QFile::setPermissions(path, QFile::ReadOwner | QFile::WriteOwner | QFile::ExeOwner);
    return path;
}

/// Puts a folder in place of the user's keychain. The file `calls` in it lists what was asked.
inline void useFakeKeychain() {
    QDir(scratchPath("keychain")).removeRecursively();
    qputenv("PALWB_KEYCHAIN", scratchProgram("keychain/program", R"sh(#!/bin/sh
cd "$(dirname "$0")"
echo "$1" >> calls
entry=$(echo "$2" | tr -c 'a-z0-9' _)
case $1 in get) cat "$entry" ;; set) cat > "$entry" ;; delete) rm -f "$entry" ;; esac
)sh")
                                  .toUtf8());
}

} // namespace pal::test

#pragma once

#include "core/access/giving.h"
#include "core/sandbox/sandbox.h"
#include "tests/support/suite.h"

namespace pal::test {

/// Puts these options' values in force, and nothing else.
Result<> give(const QMap<QString, QStringList>& options);
/// Why they are refused; empty if they are not.
QString refusalOf(const QMap<QString, QStringList>& options);

/// A file of the user's, apart from the data folder. The name may have folders.
QString userFile(const QString& name, const QByteArray& content);
QString userDatabase(const QString& name, const QString& script);
/// With the library `tiny`, of this version.
QString userVenv(const QString& name, const QString& python, const QString& version = "2.5");

Sandbox& sharedSandbox();
/// "ok: 18", or "denied: PermissionError: its message". The event loop runs meanwhile.
QString outcomeOf(const Job& job);
QString outcomeOf(const QString& program);

} // namespace pal::test

#pragma once

#include "core/base/result.h"

#include <QTest>

#include <functional>
#include <memory>

namespace pal::test {

bool registerSuite(const char* sourceFile, std::function<std::unique_ptr<QObject>()> make);

/// Writes a file in a folder that is removed when the tests end, and returns its path.
QString scratchFile(const QString& name, const QByteArray& content);
QString scratchPath(const QString& name);

template <typename Expected>
QByteArray whyNot(const Expected& result) {
    return result ? QByteArray() : result.error().message.toUtf8();
}

} // namespace pal::test

/// Makes a test class runnable under its file's name: `core_tests template_test [Qt Test options]`.
#define PAL_SUITE(Class)                                                                                               \
    static const bool registered = pal::test::registerSuite(__FILE__, [] { return std::make_unique<Class>(); });

/// Verifies that a result holds a value, and shows its message if not.
#define PAL_VERIFY_OK(result)                                                                                          \
    do {                                                                                                               \
        const auto& checked = (result);                                                                                \
        QVERIFY2(checked.has_value(), pal::test::whyNot(checked).constData());                                         \
    } while (false)

#define PAL_VERIFY_CONTAINS(text, part)                                                                                \
    do {                                                                                                               \
        const QString& whole = (text);                                                                                 \
        QVERIFY2(whole.contains(part), qPrintable(whole));                                                             \
    } while (false)

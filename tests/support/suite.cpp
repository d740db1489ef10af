#include "tests/support/suite.h"

#include "core/base/files.h"

#include <QApplication>
#include <QFileInfo>
#include <QTemporaryDir>

#include <map>

namespace pal::test {
namespace {

auto& suites() {
    static std::map<QString, std::function<std::unique_ptr<QObject>()>> all;
    return all;
}

} // namespace

bool registerSuite(const char* sourceFile, std::function<std::unique_ptr<QObject>()> make) {
    return suites().emplace(QFileInfo(sourceFile).baseName(), std::move(make)).second;
}

QString scratchPath(const QString& name) {
    static const QTemporaryDir folder;
    return folder.filePath(name);
}

QString scratchFile(const QString& name, const QByteArray& content) {
    QString path = scratchPath(name);
    if (const auto written = writeFileAtomically(path, content); !written) {
        qFatal("%s", qPrintable(written.error().message));
    }
    return path;
}

} // namespace pal::test

int main(int argc, char** argv) {
    using namespace pal::test;
    // Tests see neither the user's data and keys nor their screen.
    qputenv("PALWB_HOME", scratchPath("home").toUtf8());
    qputenv("QT_QPA_PLATFORM", "offscreen");
    qputenv("XDG_RUNTIME_DIR", scratchPath({}).toUtf8());
    qunsetenv("OPENAI_API_KEY");
    qunsetenv("HF_TOKEN");
    qunsetenv("PALWB_VENV");
    const QApplication application(argc, argv);

    QStringList arguments = QApplication::arguments();
    const auto suite = suites().find(arguments.size() > 1 ? arguments.takeAt(1) : QString());
    if (suite == suites().end()) {
        qWarning("Name one of these suites:");
        for (const auto& [name, make] : suites()) {
            qWarning("  %s", qPrintable(name));
        }
        return 2;
    }
    return QTest::qExec(suite->second().get(), arguments);
}

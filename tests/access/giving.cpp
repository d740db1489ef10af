#include "tests/access/giving.h"

#include <QDir>
#include <QProcess>
#include <QTemporaryDir>

namespace pal::test {

Result<> give(const QMap<QString, QStringList>& options) {
    return accessFromOptions(options).map(setAccess);
}

QString refusalOf(const QMap<QString, QStringList>& options) {
    return whyNot(accessFromOptions(options));
}

QString userFile(const QString& name, const QByteArray& content) {
    static const QTemporaryDir folder;
    QFile file(QDir(folder.path()).canonicalPath() + '/' + name);
    if (!QDir().mkpath(QFileInfo(file).path()) || !file.open(QIODevice::WriteOnly) || file.write(content) < 0) {
        qFatal("Cannot write a file");
    }
    return file.fileName();
}

QString userDatabase(const QString& name, const QString& script) {
    QString path = userFile(name, {});
    QProcess::execute(PAL_PYTHON, {"-c",
                                   "import sqlite3, sys\nc = sqlite3.connect(sys.argv[1])\n"
                                   "c.executescript(sys.argv[2])\nc.close()",
                                   path, script});
    return path;
}

QString userVenv(const QString& name, const QString& python, const QString& version) {
    const QString packages = QString("%1/lib/python%2/site-packages/").arg(name, python.section('.', 0, 1));
    userFile(packages + "tiny/__init__.py", "version = '" + version.toUtf8() + "'");
    userFile(packages + "Tiny_Lib-" + version + ".dist-info/RECORD", "tiny/__init__.py,,\n");
    return QFileInfo(userFile(name + "/pyvenv.cfg", "home = /usr/bin\nversion = " + python.toUtf8() + '\n')).path();
}

Sandbox& sharedSandbox() {
    static Sandbox sandbox;
    return sandbox;
}

QString outcomeOf(const Job& job) {
    const Execution execution = QCoro::waitFor(sharedSandbox().run(job));
    const auto& error = execution.error;
    return QString(outcomeName(execution.outcome)) + ": " +
           (error ? error->type + ": " + error->message : execution.answer.value_or(QString()));
}

QString outcomeOf(const QString& program) {
    return outcomeOf(Job{program.toStdString()});
}

} // namespace pal::test

// `pal-keychain get|set|delete ADDRESS`: the only program that talks to the system keychain. A key passes through
// standard input or output.
#include <QCoreApplication>
#include <QFile>
#include <qt6keychain/keychain.h>

#include <iostream>
#include <memory>

namespace {

std::unique_ptr<QKeychain::Job> jobFor(const QString& verb) {
    const QString service = "PAL Workbench";
    if (verb == "get") {
        return std::make_unique<QKeychain::ReadPasswordJob>(service);
    }
    if (verb == "delete") {
        return std::make_unique<QKeychain::DeletePasswordJob>(service);
    }
    if (QFile input; verb == "set" && input.open(stdin, QIODevice::ReadOnly)) {
        auto job = std::make_unique<QKeychain::WritePasswordJob>(service);
        job->setTextData(QString::fromUtf8(input.readAll()));
        return job;
    }
    return nullptr;
}

} // namespace

int main(int argc, char** argv) {
    const QCoreApplication application(argc, argv);
    const QStringList arguments = QCoreApplication::arguments();
    const auto job = arguments.size() == 3 ? jobFor(arguments[1]) : nullptr;
    if (!job) {
        std::cerr << "Usage: pal-keychain get|set|delete ADDRESS\n";
        return 2;
    }
    job->setKey(arguments[2]);
    job->setAutoDelete(false);
    QObject::connect(job.get(), &QKeychain::Job::finished, &application, &QCoreApplication::quit, Qt::QueuedConnection);
    job->start();
    QCoreApplication::exec();

    // An entry that the user has removed is no fault of the keychain's.
    if (job->error() != QKeychain::NoError && job->error() != QKeychain::EntryNotFound) {
        std::cerr << job->errorString().simplified().toStdString() << '\n';
        return 1;
    }
    if (const auto* reading = qobject_cast<QKeychain::ReadPasswordJob*>(job.get())) {
        std::cout << reading->textData().toStdString();
    }
    return 0;
}

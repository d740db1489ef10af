#include "core/access/giving.h"
#include "ui/main_window.h"

#include <QApplication>
#include <QCommandLineParser>

#include <cstdio>

int main(int argc, char** argv) {
    const QApplication application(argc, argv);
    QApplication::setApplicationName("pal-workbench");
    QApplication::setApplicationVersion(PAL_VERSION);

    QCommandLineParser arguments;
    arguments.setApplicationDescription(QObject::tr("Write and debug prompts for program-aided language models.\n"
                                                    "Example: pal-workbench my-prompt.pal"));
    arguments.addHelpOption();
    arguments.addVersionOption();
    arguments.addPositionalArgument("template", QObject::tr("A template or a lesson to open."), "[file]");
    for (const pal::AccessOption& option : pal::accessOptions()) {
        arguments.addOption({option.name, option.purpose, option.value});
    }
    arguments.process(application);

    QMap<QString, QStringList> values;
    for (const pal::AccessOption& option : pal::accessOptions()) {
        values.insert(option.name, arguments.values(option.name));
    }
    if (const pal::Result<> given = pal::accessFromOptions(values).map(pal::setAccess); !given) {
        std::fprintf(stderr, "pal-workbench: %s\n", qUtf8Printable(given.error().message));
        return 2;
    }

    pal::ui::MainWindow window;
    window.show();
    if (const QStringList files = arguments.positionalArguments(); !files.isEmpty()) {
        window.openTemplate(files.first());
    }
    return QApplication::exec();
}

#include "ui/main_window.h"

#include <QApplication>
#include <QCommandLineParser>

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
    arguments.process(application);

    pal::ui::MainWindow window;
    window.show();
    if (const QStringList files = arguments.positionalArguments(); !files.isEmpty()) {
        window.openTemplate(files.first());
    }
    return QApplication::exec();
}

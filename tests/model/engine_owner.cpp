// Asks a local model, prints the first that it hears, and then stays until it is killed.
#include "core/model/local_model.h"
#include "tests/model/asking.h"

#include <QCoreApplication>

#include <iostream>

int main(int argc, char** argv) {
    const QCoreApplication application(argc, argv);
    const QStringList arguments = QCoreApplication::arguments();
    pal::LocalModel model(arguments.value(1));
    pal::ReplyListener listener;
    listener.onText = [](const QString& text) { std::cout << text.toStdString() << std::flush; };
    const auto asking = model.complete(pal::test::requestFor(arguments.value(2)), listener, {});
    return QCoreApplication::exec();
}

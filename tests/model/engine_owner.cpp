// Asks a local model once, says so, and then holds its engine until it is killed.
#include "core/model/local_model.h"
#include "tests/model/asking.h"

#include <QCoreApplication>

#include <iostream>

int main(int argc, char** argv) {
    const QCoreApplication application(argc, argv);
    pal::LocalModel model(QCoreApplication::arguments().value(1));
    pal::Request request = pal::test::requestFor("Hello");
    request.sampling.maxTokens = 1;
    std::cout << pal::test::errorOf(pal::test::Asking(model, request).result()).toStdString() << std::flush;
    return QCoreApplication::exec();
}

// `client_driver BASE_URL REQUESTS AT_ONCE`: sends that many requests through one model, and prints what they took.
#include "core/model/open_model.h"

#include <QCoreApplication>
#include <QElapsedTimer>

#include <ctime>
#include <iostream>
#include <vector>

namespace {

QCoro::Task<int> askWhileLeft(pal::Model& model, int& left) {
    const pal::Request request{.messages = {{pal::Role::User, QString("An example. ").repeated(200)}}};
    int answered = 0;
    while (left-- > 0) {
        auto asking = model.complete(request, {}, {});
        const pal::ModelResult reply = co_await asking;
        answered += reply ? 1 : 0;
    }
    co_return answered;
}

} // namespace

int main(int argc, char** argv) {
    const QCoreApplication application(argc, argv);
    const QStringList arguments = QCoreApplication::arguments();
    const auto model = pal::openModel({"compatible:bench", arguments.value(1)}).value();
    int left = arguments.value(2).toInt();
    QElapsedTimer clock;
    clock.start();
    std::vector<QCoro::Task<int>> lanes;
    while (std::ssize(lanes) < arguments.value(3).toInt()) {
        lanes.push_back(askWhileLeft(*model, left));
    }
    int answered = 0;
    for (auto& lane : lanes) {
        answered += QCoro::waitFor(lane);
    }
    std::cout << R"({"answered": )" << answered << R"(, "seconds": )" << static_cast<double>(clock.elapsed()) / 1000
              << R"(, "processor_seconds": )" << static_cast<double>(std::clock()) / CLOCKS_PER_SEC << "}\n";
}

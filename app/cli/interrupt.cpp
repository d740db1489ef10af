#include "app/cli/interrupt.h"

#include <QCoreApplication>
#include <QSocketNotifier>

#include <sys/eventfd.h>

#include <csignal>

namespace pal::cli {

std::stop_token interruption() {
    static const int event = eventfd(0, EFD_CLOEXEC);
    static const std::stop_token token = [] {
        const std::stop_source source;
        auto* notifier = new QSocketNotifier(event, QSocketNotifier::Read, QCoreApplication::instance());
        QObject::connect(notifier, &QSocketNotifier::activated, notifier, [notifier, source] {
            notifier->setEnabled(false);
            source.request_stop();
        });
        struct sigaction action = {};
        action.sa_handler = [](int) { eventfd_write(event, 1); };
        action.sa_flags = static_cast<int>(SA_RESETHAND | SA_RESTART);
        sigaction(SIGINT, &action, nullptr);
        sigaction(SIGTERM, &action, nullptr);
        return source.get_token();
    }();
    return token;
}

} // namespace pal::cli

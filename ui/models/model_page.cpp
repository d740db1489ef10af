#include "ui/models/model_page.h"

#include <QPushButton>

namespace pal::ui {

QCoro::Task<Result<>> ModelPage::commit(std::stop_token /*stop*/) {
    co_return Result<>();
}

QPushButton* makeButton(const char* name, const QString& text, QObject* owner, std::function<void()> perform) {
    auto* button = new QPushButton(text);
    button->setObjectName(name);
    button->setAutoDefault(false);
    QObject::connect(button, &QPushButton::clicked, owner, std::move(perform));
    return button;
}

} // namespace pal::ui

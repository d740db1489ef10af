#include "ui/session/chosen_model.h"

#include "core/base/background.h"

namespace pal::ui {

void ChosenModel::choose(const ModelChoice& choice) {
    if (choice != std::exchange(m_choice, choice)) {
        forget();
    }
}

void ChosenModel::forget() {
    m_open.reset();
    emit changed();
}

QCoro::Task<Result<std::shared_ptr<Model>>> ChosenModel::open() {
    if (readsWholeFile(m_choice)) {
        const auto work = [choice = m_choice] { return openModel(choice); };
        co_return co_await inBackground(work);
    }
    co_return m_open ? m_open
                     : openModel(m_choice).map([this](const std::shared_ptr<Model>& model) { return m_open = model; });
}

} // namespace pal::ui

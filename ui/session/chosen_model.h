#pragma once

#include "core/model/open_model.h"

#include <QObject>

namespace pal::ui {

/// The model that the user chose, opened once for everything that asks it.
class ChosenModel : public QObject {
    Q_OBJECT

public:
    [[nodiscard]] const ModelChoice& choice() const { return m_choice; }
    void choose(const ModelChoice& choice);
    /// After its key or settings have changed.
    void forget();

    QCoro::Task<Result<std::shared_ptr<Model>>> open();

signals:
    void changed();

private:
    ModelChoice m_choice;
    std::shared_ptr<Model> m_open;
};

} // namespace pal::ui

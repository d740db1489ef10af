#pragma once

#include "core/model/open_model.h"

#include <QWidget>

class QPushButton;

namespace pal::ui {

/// The part of the model settings that names a model of one kind.
class ModelPage : public QWidget {
    Q_OBJECT

public:
    [[nodiscard]] virtual ModelChoice choice() const = 0;
    virtual void showChoice(const ModelChoice& choice) = 0;
    /// Saves what has been typed and the model depends on.
    virtual QCoro::Task<Result<>> commit(std::stop_token stop);
    /// Saves what should be offered again, now that the model is to be used.
    virtual Result<> remember() { return {}; }

signals:
    void choiceChanged();
    /// The user has picked the model for good, as by a double click.
    void picked();
};

/// A button that Enter does not press from elsewhere in the dialog.
QPushButton* makeButton(const char* name, const QString& text, QObject* owner, std::function<void()> perform);

} // namespace pal::ui

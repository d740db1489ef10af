#pragma once

#include "ui/session/session.h"

#include <QWidget>

class QComboBox;

namespace pal::ui {

class ModelsDialog;

/// Switches between the models that are at hand, and leads to the settings for all others.
class ModelPicker : public QWidget {
    Q_OBJECT

public:
    explicit ModelPicker(Session& session);

    [[nodiscard]] QAction* settingsAction() const { return m_settings; }
    /// Uses this model, and keeps it in the list.
    void choose(const ModelChoice& choice);
    /// Asks for a model's file, and uses that.
    void browseForModelFile();

private:
    void listChoices();
    void showChoice();
    void openSettings();

    Session& m_session;
    QComboBox* m_list;
    QAction* m_settings;
    QList<ModelChoice> m_choices; ///< Those in the list.
    ModelsDialog* m_dialog = nullptr;
};

} // namespace pal::ui

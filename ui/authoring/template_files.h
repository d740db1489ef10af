#pragma once

#include "core/exchange/exchange.h"
#include "ui/session/template_document.h"
#include "ui/widgets/message_bar.h"

class QMenu;

namespace pal::ui {

/// Opens, saves, imports and exports the template. As a bar, it tells what went wrong and what others did to the file.
class TemplateFiles : public MessageBar {
    Q_OBJECT

public:
    TemplateFiles(TemplateDocument& document, QWidget* owner);

    [[nodiscard]] QList<QAction*> menuActions() const { return m_menuActions; }
    [[nodiscard]] QList<QAction*> buttonActions() const { return m_buttonActions; }
    [[nodiscard]] QMenu* shippedMenu() const { return m_shipped; }

    /// Imports another tool's file. It asks first if unsaved changes would be lost.
    void open(const QString& nameOrPath);
    /// Offers to save unsaved changes. False if the user would rather keep on with them.
    bool mayReplace();

private:
    void browse(const QString& title, const QString& filter);
    [[nodiscard]] QString askWhere(const QString& title, const QString& suffix, const QString& filter);
    bool save(bool elsewhere);
    bool saveTo(const QString& path);
    void exportAs(ForeignFormat format);
    void tellOfChange();

    TemplateDocument& m_document;
    QMenu* m_shipped;
    QList<QAction*> m_menuActions;
    QList<QAction*> m_buttonActions;
};

} // namespace pal::ui

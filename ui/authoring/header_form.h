#pragma once

#include "ui/session/template_document.h"
#include "ui/widgets/message_bar.h"

class QFormLayout;

namespace pal::ui {

/// The header's settings as fields. Each change is made in the template's text, and touches only its own lines.
class HeaderForm : public QWidget {
    Q_OBJECT

public:
    explicit HeaderForm(TemplateDocument& document);

protected:
    void showEvent(QShowEvent* event) override;

private:
    template <typename Value>
    using Reader = std::function<Value(const Template&)>;
    using ToYaml = std::function<QString(const QString&)>;

    void build();
    void addContractFields();
    void addHeading(const QString& title);
    void addField(const char* key, const QString& label, QWidget* field, const Reader<void>& show);
    void addChoice(const char* key, const QString& label, const QStringList& values, const QStringList& titles,
                   const Reader<int>& read);
    void addNumber(const char* key, const QString& label, double least, double most, int decimals, const QString& unit,
                   const Reader<double>& read);
    void addLine(const char* key, const QString& label, const QString& hint, const Reader<QString>& read,
                 const ToYaml& toYaml);
    void addLines(const char* key, const QString& label, const QString& hint, const Reader<QString>& read,
                  const ToYaml& toYaml);
    void set(const char* key, const QString& yamlValue);
    void refresh();

    TemplateDocument& m_document;
    MessageBar* m_message = new MessageBar("settingsMessage");
    QWidget* m_fields = new QWidget;
    QFormLayout* m_form;
    QList<std::pair<QWidget*, Reader<void>>> m_showers;
    QString m_textSet; ///< The template as this form last made it.
};

} // namespace pal::ui

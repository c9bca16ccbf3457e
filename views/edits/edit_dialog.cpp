#include "views/edits/edit_dialog.h"

#include "views/common/banner.h"
#include "views/common/dialogs.h"

#include <QDialogButtonBox>
#include <QPlainTextEdit>
#include <QScreen>
#include <QTabWidget>

namespace lapidary {
namespace {

constexpr int formWidth = 540;

/// Keeps only the first lines and the last line of a long `message`, so that it fits in the dialog.
QString truncateMessage(const QString& message)
{
    constexpr qsizetype maxLines = 8;
    QStringList lines = message.split(u'\n');
    if (const qsizetype omittedCount = lines.size() - maxLines; omittedCount > 1) {
        lines.remove(maxLines - 1, omittedCount);
        lines.insert(maxLines - 1, Tr::tr("  …and %1 more.").arg(omittedCount));
    }
    return lines.join(u'\n');
}

} // namespace

EditDialog::EditDialog(Document& document, const QString& title, QWidget* parent)
    : QDialog(parent), m_document(document), m_scrollArea(makeScrollArea(new QWidget)),
      m_form(new QFormLayout(m_scrollArea->widget())), m_panes(makeRow(nullptr, {{m_scrollArea, formWidth}}, {}, 14)),
      m_banner(new Banner(Qt::Horizontal))
{
    setWindowTitle(title);
    m_scrollArea->widget()->installEventFilter(this);
    m_form->setContentsMargins(0, 0, 2, 0);

    auto* buttons = new QDialogButtonBox(QDialogButtonBox::Cancel);
    m_applyButton = buttons->addButton(tr("Apply"), QDialogButtonBox::AcceptRole);

    makeColumn(this, {{m_panes, 1}, m_banner, buttons}, styleMargins, styleSpacing);
    m_applyButton->setDefault(true);
    resize(formWidth + 20, 1);

    connect(buttons, &QDialogButtonBox::accepted, this, [this] { apply(false); });
    connect(buttons, &QDialogButtonBox::rejected, this, &EditDialog::reject);
    connect(this, &QDialog::finished, this, [this] {
        setEnabled(false); // a click may still be queued, and the form that its handler reads has been deleted
        deleteLater();
    });
    connect(this, &EditDialog::changed, m_banner, &QWidget::hide);
    connect(&document, &Document::busyChanged, this, &EditDialog::updateApplyButton);
    updateApplyButton();
}

void EditDialog::start()
{
    if (m_isImmediate)
        apply(false);
    else
        open();
}

void EditDialog::addField(const QString& label, QWidget* field)
{
    if (label.isEmpty()) {
        m_form->addRow(field);
    } else {
        m_form->addRow(tr("%1:").arg(label), field);
        field->setAccessibleName(QString(label).remove(u'&'));
    }

    connectFieldChanged(field, this, [this] { emit changed(); });
}

QLineEdit* EditDialog::addLineEdit(const QString& label, const QString& text, const QString& placeholder)
{
    return add(label, makeLineEdit({}, text, placeholder));
}

QPlainTextEdit* EditDialog::addTextEdit(const QString& label, const QString& text)
{
    auto* field = new QPlainTextEdit(text);
    field->setTabChangesFocus(true);
    field->setFixedHeight(5 * fontMetrics().height());
    return add(label, field);
}

QCheckBox* EditDialog::addCheckBox(const QString& text, bool isChecked)
{
    QCheckBox* box = makeCheckBox(text, isChecked);
    m_form->addRow(QString(), box);
    connectFieldChanged(box, this, [this] { emit changed(); });
    return box;
}

QLineEdit* EditDialog::addFileField(const QString& label, const QString& filter)
{
    QLineEdit* path = makeLineEdit(QString(label).remove(u'&'));
    QPushButton* browse = makeButton(tr("Browse…"), this, [this, path, filter] {
        if (const QString chosen = promptForOpenPath(this, windowTitle(), filter); !chosen.isEmpty())
            path->setText(chosen);
    });
    add(label, makePanel({makeRow(nullptr, {path, browse})}, {}, styleSpacing))->setFocusProxy(path);
    connectFieldChanged(path, this, [this] { emit changed(); });
    return path;
}

QLabel* EditDialog::addHint(const QString& text)
{
    QLabel* hint = makeHintLabel(replaceBackticksWithQuotes(text));
    hint->setMinimumWidth(1); // a long name must not widen the form
    return add({}, hint);
}

void EditDialog::setRowVisible(QWidget* field, bool isVisible)
{
    static_cast<QFormLayout*>(field->parentWidget()->layout())->setRowVisible(field, isVisible);
}

void EditDialog::addTab(const QString& title)
{
    auto* tabs = findChild<QTabWidget*>();
    if (!tabs) {
        tabs = add({}, new QTabWidget);
        tabs->setDocumentMode(true);
    }
    auto* page = new QWidget;
    m_form = new QFormLayout(page);
    m_form->setContentsMargins(0, 10, 0, 0);
    tabs->addTab(page, title);
}

void EditDialog::addPane(QWidget* pane, int width, bool isFirst)
{
    m_panes->insertWidget(isFirst ? 0 : -1, pane, width);
    resize(QSize(QDialog::width() + width, 560).boundedTo(screen()->availableSize()));
}

void EditDialog::setVisible(bool visible)
{
    if (visible && !isVisible()) {
        growToFit();
        const QList<QWidget*> fields = m_scrollArea->widget()->findChildren<QWidget*>();
        const auto acceptsKeyboardFocus = [this](QWidget* field) {
            return field->isVisibleTo(this) && field->isEnabled() && (field->focusPolicy() & Qt::TabFocus) != 0 &&
                   !qobject_cast<QPushButton*>(field);
        };
        const auto first = std::ranges::find_if(fields, acceptsKeyboardFocus);
        (first == fields.end() ? m_applyButton : *first)->setFocus();
    }
    QDialog::setVisible(visible);
}

bool EditDialog::eventFilter(QObject* watched, QEvent* event)
{
    if (event->type() == QEvent::LayoutRequest)
        QMetaObject::invokeMethod(this, &EditDialog::growToFit, Qt::QueuedConnection);
    return QDialog::eventFilter(watched, event);
}

void EditDialog::growToFit()
{
    const QWidget& content = *m_scrollArea->widget();
    const int requiredHeight = content.hasHeightForWidth()
                                   ? content.heightForWidth(isVisible() ? m_scrollArea->width() : formWidth)
                                   : content.sizeHint().height();
    m_scrollArea->setMinimumHeight(std::min(requiredHeight, screen()->availableSize().height() * 3 / 5));
    // A layout's minimum height excludes the wrapped lines of a label.
    const QMargins margins = layout()->contentsMargins();
    m_banner->setMinimumHeight(std::max(0, m_banner->heightForWidth(width() - margins.left() - margins.right())));
    layout()->activate();
    resize(width(), std::max(height(), layout()->totalMinimumHeightForWidth(width())));
}

void EditDialog::apply(bool force)
{
    m_banner->hide();
    Result<Edit> edit = catchErrors(m_editFactory);
    if (!edit) {
        showError(edit.error());
        return;
    }
    edit->options.force |= force;
    m_isApplying = true;
    m_document.apply(*edit, [self = QPointer(this)](const Result<EditResult>& result) {
        if (!self)
            return;
        self->m_isApplying = false;
        if (result) {
            self->accept();
            emit self->applied(*result);
        } else if (result.error().code != DiagnosticCode::Cancelled) {
            self->showError(result.error());
        } else if (!self->isVisible()) {
            self->reject();
        }
    });
}

void EditDialog::showError(const Diagnostic& diagnostic)
{
    const bool isOverridable = diagnostic.isOverridable;
    m_banner->showMessage(isOverridable ? Tone::Warning : Tone::Error, truncateMessage(diagnostic.message));
    if (isOverridable)
        m_banner->addButton(tr("Apply Anyway"), [this] { apply(true); });
    if (!isVisible())
        open();
    growToFit();
}

void EditDialog::reject()
{
    if (m_isApplying)
        m_document.cancel();
    QDialog::reject();
}

void EditDialog::updateApplyButton()
{
    m_applyButton->setEnabled(!m_document.isBusy()); // so that Cancel cannot cancel a save that is queued earlier
}

} // namespace lapidary

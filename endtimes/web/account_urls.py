from django.urls import path

from endtimes.web import accounts, administration

urlpatterns = [
    path("account/password/", accounts.change_password, name="change-password"),
    path("account/sign-out-everywhere/", accounts.sign_out_everywhere, name="sign-out-everywhere"),
    path("account/delete/", accounts.delete, name="delete-account"),
    path("reset/<str:code>/", accounts.reset, name="reset"),
    path("site/", administration.page, name="administration"),
    path("site/backup/", administration.download, name="download-backup"),
]

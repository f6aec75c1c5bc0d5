from django.urls import include, path

from endtimes.web import errors

urlpatterns = [
    path("api/v1/", include("endtimes.api.urls")),
    path("", include("endtimes.web.urls")),
    path("", include("endtimes.web.account_urls")),
]

handler400 = errors.bad_request
handler403 = errors.forbidden
handler404 = errors.not_found
handler500 = errors.server_error

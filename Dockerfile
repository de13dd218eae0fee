FROM python:3.12-slim

COPY . /src
RUN pip install --no-cache-dir /src \
    && rm -r /src \
    && useradd --create-home honka \
    && install --directory --owner=honka /var/lib/honka

USER honka
ENV HONKA_HOME=/var/lib/honka
VOLUME /var/lib/honka
ENTRYPOINT ["honka"]
CMD ["--help"]
